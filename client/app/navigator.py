"""The navigator: the stack of screens, the dialog and the notices, with no I/O.

A front end calls `tick`, draws the top screen, and passes what the person does to `perform`.
"""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from linkcable.client.app.actions import Action, Close, Menu, Quit, Step
from linkcable.client.app.notices import Notice, Notices, Toned
from linkcable.client.app.screen import Context, Instead, Screen
from linkcable.client.app.signals import Signal, Unsent
from linkcable.client.flows import Flow, Pending, Task
from linkcable.engine.errors import Refusal

log = logging.getLogger("linkcable")

GONE = "Nothing was done: things had changed by the time that arrived."
INTERRUPTED = "interrupted"
"""The result of a navigator whose person has asked for the whole program to end."""
FAULT = "Something went wrong there. No move is lost."

Seen = tuple[str, str]
"""The screen that a person had before them, and the position on it."""


class Banner(NamedTuple):
    """A question or an announcement, which is shown over any screen."""

    text: str
    actions: Sequence[Action]


@dataclass(eq=False)
class _Job:
    task: Task
    screen: Screen | None = None
    """The screen whose own work it is. Other jobs outlast the screen that they began on."""
    holds_input: bool = False
    began_on: Screen | None = None
    typed: Unsent | None = None
    """The text that is lost if the job fails."""


class Navigator:
    def __init__(self, context: Context, first: Screen) -> None:
        self.context = context
        self.on_change: Callable[[], object] = lambda: None
        self.dialog: Menu | Action | None = None
        """A menu, or an action that waits for its text."""
        self.result: object = None
        self.is_finished = False
        self._stack = [first]
        self._notices = Notices()
        self._jobs: list[_Job] = []
        self._dialog_origin = ""
        """The action that led to the dialog, which closes if that is no longer offered."""
        self._last_input: object = None
        context.services.on_progress = self.progress
        self._advance()

    # What to show

    @property
    def top(self) -> Screen:
        return self._stack[-1]

    @property
    def screens(self) -> Sequence[Screen]:
        return self._stack

    @property
    def seen(self) -> Seen:
        return self.top.name, self.top.position

    @property
    def notice(self) -> Notice | None:
        return self._notices.current

    @property
    def is_busy(self) -> bool:
        """Whether the last action is still being carried out, so that the next must wait."""
        return any(job.holds_input for job in self._jobs)

    @property
    def is_settled(self) -> bool:
        """Whether everything that the person asked for has been answered."""
        return all(job.screen for job in self._jobs)

    @property
    def link(self) -> Toned:
        """The state of the link, in a few words."""
        return "", ""

    def banner(self) -> Banner | None:
        return None

    def status(self) -> Toned:
        return self.top.status()

    def actions(self) -> list[Action]:
        """The banner's and the top screen's. The banner gives up any key that the screen uses."""
        own = self.top.actions()
        if not (banner := self.banner()):
            return own
        used = {key for action in own if action.offered for key in action.keys}
        free = (" ".join(key for key in e.keys if key not in used) for e in banner.actions)
        return [*(e._replace(key=keys) for e, keys in zip(banner.actions, free, strict=True)), *own]

    def next_change(self) -> float:
        """When to draw again, if nothing else happens."""
        return min(self._notices.until, self.top.next_change(self.context.now()))

    def tick(self) -> None:
        now = self.context.now()
        self._notices.tick(now)
        with self.guard():
            self.top.tick(now)
        self._advance()

    # What the person does

    def perform(self, ref: str, text: str | None = None, seen: Seen | None = None) -> None:
        """Do the action with this `Action.ref`, if it still is what the person saw.

        `text` is None for a press. `seen` may be left out if nothing can have changed since.
        """
        action = None
        with self.guard():
            action = self.find(ref)
        is_typed = action.asks if action else not (text or "").isdecimal()  # unlike a cell
        with self.guard(Unsent(ref, text) if text and is_typed else None):
            is_repeat, self._last_input = self._last_input == (ref, text, seen), (ref, text, seen)
            if not action or not self._is_as_seen(action, seen):
                if not is_repeat:  # the second half of a double tap needs no answer
                    raise Refusal(GONE, "stale")
                return
            if self._find_on_screen(ref):
                self._dialog_origin = ref
            prompt, self.dialog = self.dialog, None
            self.before_input()
            if action.typed and text is not None:
                self._give_text(action, text, was_asked=prompt is action)
            else:
                self._carry_out(action.run() if action.run else action)
        self.progress()

    def find(self, ref: str) -> Action | None:
        """An action that is on offer now."""
        id, _, subject = ref.partition(":")
        subject = unquote(subject)
        for action in self._candidates(subject):
            if action.offered and (action.id, action.subject) == (id, subject):
                return action
        return None

    def ask(self, action: Action) -> None:
        """Open the prompt of an action that is on offer."""
        self.dialog = action
        self._dialog_origin = action.ref
        self.on_change()

    def dismiss(self) -> None:
        """Close the dialog."""
        self.dialog = None
        self.on_change()

    def before_input(self) -> None:
        """A front end calls this itself for input that is no action, such as moving a cursor."""
        self._notices.dismiss(self.context.now())
        self.top.before_input()

    def take(self, step: Step) -> None:
        """Carry out a step that no action led to."""
        with self.guard():
            self._dialog_origin = ""
            self._carry_out(step)
        self.progress()

    def cancel(self) -> None:
        """Give up waiting for the last action."""
        self._cancel([job for job in self._jobs if job.holds_input])
        self.on_change()

    def interrupt(self) -> None:
        """Quit, as Ctrl-C does."""
        self.take(Quit(INTERRUPTED))

    def close_above(self, screen: Screen) -> None:
        """A line that is being typed to the room stays open, or its rest would run as keys."""
        if not (isinstance(self.dialog, Action) and self.dialog.about == "nothing"):
            self.dialog = None
        while self.top is not screen:
            self._remove(self.top)

    def tell(self, notice: Notice) -> None:
        self._notices.add(notice, self.context.now())
        self.context.signals.append(notice)

    # Carrying it out

    @contextmanager
    def guard(self, typed: Unsent | None = None, screen: Screen | None = None) -> Iterator[None]:
        """A refusal in this block becomes a notice. Any other error also closes the screen."""
        screen = screen or self.top
        try:
            yield
        except Exception as error:
            if isinstance(error, Refusal):
                self.tell(Notice(str(error), "bad"))
            else:
                log.exception("A fault closed the screen %s", screen.name)
                self.dialog = None
                self._close_broken(screen)
                self.tell(Notice(FAULT, "bad"))
            if typed:
                self.context.signals.append(typed)
            self.on_change()

    def progress(self) -> None:
        """Something has happened that a flow may be waiting for."""
        self._advance()
        if self.dialog:
            with self.guard():
                is_orphan = self._dialog_origin and not self._find_on_screen(self._dialog_origin)
                if is_orphan or (isinstance(self.dialog, Menu) and not self.dialog.holds()):
                    self.dialog = None
        self.on_change()

    def _carry_out(self, step: Step, typed: Unsent | None = None) -> None:
        match step:
            case Screen():
                self._stack.append(step)
            case Instead(old, new):
                self.close_above(old)
                self._stack.append(new)
                self._remove(old)
            case Menu() | Action():
                self.dialog = step
            case Notice():
                self.tell(step)
            case Close() if len(self._stack) > 1:
                self._remove(self.top)
            case Close(result) | Quit(result):
                self.result = result
                self.is_finished = True
            case Generator():
                self._jobs.append(
                    _Job(Task(step), holds_input=True, began_on=self.top, typed=typed)
                )
            case Pending():
                self._jobs.append(_Job(Task(_without_result(step)), typed=typed))
            case _ if isinstance(step, Signal):
                self.context.signals.append(step)

    def _give_text(self, action: Action, text: str, *, was_asked: bool) -> None:
        """A prompt whose text is refused at once stays open, to be put right."""
        assert action.typed
        try:
            self._carry_out(action.typed(text), Unsent(action.ref, text) if action.asks else None)
        except Refusal:
            self.dialog = action if was_asked and not self._find_on_screen(action.ref) else None
            raise

    def _advance(self) -> None:
        """Take every flow as far as it can go. One that ends may start others."""
        while True:
            for screen in self._stack:
                while screen.flows:
                    self._jobs.append(_Job(Task(screen.flows.pop(0)), screen))
            if not (job := next((e for e in self._jobs if e.task.can_go_on()), None)):
                return
            self._jobs.remove(job)
            with self.guard(job.typed, job.screen):
                if not job.task.advance():
                    self._jobs.append(job)
                elif job.began_on is self.top:  # otherwise its step has come too late
                    self._carry_out(job.task.result, job.typed)

    def _remove(self, screen: Screen) -> None:
        self._stack.remove(screen)
        self._cancel([job for job in self._jobs if job.screen is screen])

    def _cancel(self, jobs: list[_Job]) -> None:
        for job in jobs:
            self._jobs.remove(job)
            job.task.cancel()

    def _close_broken(self, screen: Screen) -> None:
        if self._stack == [screen]:
            self.is_finished = True
        elif screen in self._stack:
            self._remove(screen)

    def _dialog_actions(self) -> Sequence[Action]:
        dialog = self.dialog
        return dialog.choices if isinstance(dialog, Menu) else [dialog] if dialog else []

    def _candidates(self, subject: str) -> Iterator[Action]:
        yield from self._dialog_actions()
        yield from self.top.gestures()
        yield from self.actions()
        if subject:
            yield from self.top.actions_on(subject)
        yield from self.top.commands()
        # A line of chat can arrive after another screen has opened over its own.
        yield from (each for each in self._stack[0].actions() if each.group == "chat")

    def _find_on_screen(self, ref: str) -> Action | None:
        dialog, self.dialog = self.dialog, None
        found = self.find(ref)
        self.dialog = dialog
        return found

    def _is_as_seen(self, action: Action, seen: Seen | None) -> bool:
        depth = ("nothing", "screen", "position").index(action.about)
        return not seen or seen[:depth] == self.seen[:depth]


def _without_result(answer: Pending[object]) -> Flow[None]:
    yield from answer
