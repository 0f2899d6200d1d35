"""One navigator in the terminal: its picture, and what a key or a click does to it."""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from linkcable.client.app.actions import Action, Menu, stay
from linkcable.client.app.navigator import GONE, Navigator, Seen
from linkcable.client.app.notices import Notice, Toned
from linkcable.client.app.screen import Screen
from linkcable.client.app.signals import Unsent
from linkcable.client.tui.boards.base import ARROWS
from linkcable.client.tui.canvas import Canvas, Frame, Intent, fit, wrap
from linkcable.client.tui.dialogs import LineEditor, MenuBox
from linkcable.client.tui.presses import Click, Paste, Press
from linkcable.client.tui.screens.catalog import view_of
from linkcable.client.tui.screens.view import Typing, View
from linkcable.client.tui.widgets import KEY, VI_KEYS, draw_hints, draw_status

LONGEST_PASTE = 1000
MOMENT = 0.4
"""Seconds within which a press cannot have been meant for something that has just appeared."""
TYPING_PAUSE = 1.0
HELP = Action("help", "help", key="?")
PROMPT_HINTS = [Action("done", "done", key="enter"), Action("cancel", "cancel", key="escape")]
MENU_HINTS = [Action("choose", "choose", key="enter"), Action("back", "back", key="escape")]


class Picture(NamedTuple):
    """What the person last saw. A press means what it meant there."""

    frame: Frame
    seen: Seen
    keys: dict[str, Action]


class Display:
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.burst: deque[Press] = deque()
        """The presses that arrived together with the one being handled, and follow it."""
        self.picture: Picture | None = None
        """None once a press has been handled, since the next may have been typed ahead."""
        self._views: dict[Screen, View[Any]] = {}
        self._menu: MenuBox | None = None
        self._editor: LineEditor | None = None
        self._drafts: dict[str, str] = {}
        """What was typed for an action and never sent, by its `ref`."""
        self._status_before_typing: Toned = ("", "")
        self._cut_short: tuple[str, float] | None = None
        """The prompt that was closed under someone's hands, and when they last typed for it."""
        self._swapped_at: dict[str, float] = {}
        """When each key last came to mean another subject, with no press in between."""
        self._last_click: tuple[Click, str, float] | None = None

    @property
    def view(self) -> View[Any]:
        screen = self.navigator.top
        if screen not in self._views:
            self._views = {
                e: view for e, view in self._views.items() if e in self.navigator.screens
            }
            self._views[screen] = view_of(screen)
        return self._views[screen]

    @property
    def frame_gap(self) -> float:
        view = self._views.get(self.navigator.top)
        return view.frame_gap if view else 0

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """A screen that fails to draw is closed, and the one beneath it is drawn."""
        navigator = self.navigator
        navigator.tick()
        while not navigator.is_finished:
            with navigator.guard():
                self._draw(canvas)
                return
            canvas.fill()
            canvas.frame.clickable.clear()

    def _draw(self, canvas: Canvas) -> None:
        navigator, view, frame = self.navigator, self.view, canvas.frame
        self._follow_dialog()
        view.update()
        frame.is_typing = bool(self._editor and self._editor.action.id == "move")
        x, link = canvas.put(1, 0, "linkcable", "accent") + 2, navigator.link[0]
        canvas.put(
            x, 0, fit(view.title, canvas.width - x - (len(link) + 4 if link else 1)), "strong"
        )
        view.draw(canvas)
        canvas.again(max(navigator.next_change(), canvas.now + view.frame_gap))
        actions = self._actions()
        if not frame.blind:
            self._draw_surroundings(canvas, actions)
        if self._menu or self._editor:
            frame.clickable.clear()
            frame.blind = False
            draw_hints(
                canvas.part(0, canvas.height - 1), MENU_HINTS if self._menu else PROMPT_HINTS
            )
        if self._menu:
            self._menu.draw(canvas)
        elif editor := self._editor:
            move = self._typed_move(editor)
            editor.draw(canvas, (move or editor.action).asks, editor.action.key if move else "")
        self._remember(Picture(frame, navigator.seen, _by_key(actions)))

    def _draw_surroundings(self, canvas: Canvas, actions: list[Action]) -> None:
        navigator, header = self.navigator, canvas.part(0, 0, canvas.width - 1, 1)
        link, tone = navigator.link
        if link:
            x = header.right(0, f" {link}", "dim" if tone == "good" else tone)
            header.put(x - 2, 0, " ●" if tone == "good" else " ○", tone)
        if banner := navigator.banner():
            for y, line in enumerate(wrap(banner.text, canvas.width - 2)[:3]):
                canvas.part(0, y, height=1).fill("chosen")
                canvas.centre(y, line, "chosen")
        usual = navigator.status()
        status = navigator.notice or usual
        if not self._editor:
            self._status_before_typing = usual
            if navigator.notice and usual[1] == "bad":  # which cannot wait
                draw_status(canvas, navigator.notice, above=1)
                status = usual
            draw_status(canvas, status if status[0] else self.view.hint())
        elif navigator.notice or self._status_before_typing != status:
            draw_status(canvas, status, above=1)
        draw_hints(canvas.part(0, canvas.height - 1), actions)

    def _remember(self, picture: Picture) -> None:
        for key, before in self.picture.keys.items() if self.picture else ():
            action = picture.keys.get(key, before)
            if action.id == before.id and action.subject != before.subject:
                self._swapped_at[key] = picture.frame.now
        self.picture = picture

    def _actions(self) -> list[Action]:
        """Help comes just before the last, which is the way out."""
        own = [each for each in self.navigator.actions() if each.offered]
        used = {key for action in own for key in action.keys}
        highlighted = [each for each in self.view.actions() if used.isdisjoint(each.keys)]
        leading = [each for each in own if each.primary]
        *rest, way_out = [each for each in own if not each.primary] or [leading.pop()]
        return [*leading, *highlighted, *rest, HELP, way_out]

    def _follow_dialog(self) -> None:
        """What was being typed when a prompt was closed from outside is kept for the next time."""
        dialog, editor = self.navigator.dialog, self._editor
        if not isinstance(dialog, Menu):
            self._menu = None
        elif not (self._menu and self._menu.menu is dialog):
            self._menu = MenuBox(dialog)
        if editor and editor.action is not dialog:
            self._drafts[editor.action.ref] = editor.text
            self._cut_short = editor.action.ref, self.navigator.context.now()
            self._editor = None
        if isinstance(dialog, Action) and not self._editor:
            self._editor = LineEditor(dialog, self._drafts.pop(dialog.ref, ""), self.burst)

    # Input

    def handle(self, press: Press, blank: Callable[[], Canvas]) -> None:
        """`blank` gives a canvas for a picture of how things are now, should a click need one."""
        navigator = self.navigator
        if isinstance(press, Click) and not self.picture:
            self.draw(blank())
        picture, self.picture = self.picture, None
        with navigator.guard():
            self._follow_dialog()
            self.view.update()
            if isinstance(press, Click):
                intent = self._click(press, picture) if picture else None
            elif isinstance(press, Paste):
                intent = self._paste(
                    " ".join(press.text[:LONGEST_PASTE].strip("\r\n").splitlines())
                )
            else:
                intent = self._key(press, picture)
            if intent and intent.ref == KEY:
                intent = self._key(intent.text or "", picture)
            if isinstance(intent, Typing):
                self._start_typing(intent)
            elif intent:
                navigator.perform(intent.ref, intent.text, picture.seen if picture else None)
            self._follow_dialog()

    def give_back(self, unsent: Unsent) -> None:
        """A refused line is put back at once, unless it is a move or the person has gone on."""
        navigator, action = self.navigator, self.navigator.find(unsent.ref)
        self._drafts[unsent.ref] = unsent.text
        if self._editor and self._editor.action.ref == unsent.ref:
            self._editor.paste(" " * bool(self._editor.text) + self._drafts.pop(unsent.ref))
        elif action and action.id != "move" and not (navigator.dialog or self.burst):
            navigator.ask(action)

    def _click(self, click: Click, picture: Picture) -> Intent | None:
        for area, handler, takes_drops in reversed(picture.frame.clickable):
            x, y = click.x - area.left, click.y - area.top
            if 0 <= x < area.width and 0 <= y < area.height:
                intent = (
                    handler(x, y, click.button) if takes_drops or click.button != "drop" else None
                )
                return intent if intent and not self._is_double_click(click, intent) else None
        return None

    def _is_double_click(self, click: Click, intent: Intent) -> bool:
        """Whether it is the second half of one, on something that the first half brought up."""
        now, last = self.navigator.context.now(), self._last_click
        if last and last[0] == click and last[1] != intent.ref and now < last[2] + MOMENT:
            return True
        self._last_click = click, intent.ref, now
        return False

    def _paste(self, text: str) -> Intent | None:
        """Pasted text never runs as keys."""
        if self._editor:
            self._editor.paste(text)
            return None
        intent = None if self._menu else self.view.paste(text)
        if intent and self.navigator.find(intent.ref):
            return intent
        self.navigator.tell(Notice("There is nowhere to paste that here.", "bad"))
        return None

    def _key(self, press: str, picture: Picture | None) -> Intent | None:
        if self._editor:
            return self._edit(self._editor, press)
        if self._is_rest_of_a_line(press):
            return None
        letter = "space" if press == " " else press.lower()
        key = VI_KEYS.get(letter, letter)
        if self._menu:
            return self._choose(self._menu, key)
        if picture and picture.frame.blind and key != "q":
            return None
        if self.navigator.context.now() < self._swapped_at.pop(key, -inf) + MOMENT:
            self.navigator.tell(Notice(GONE, "bad"))
            return None
        action = picture.keys.get(key) if picture else None
        if not (
            action or (picture and key in ARROWS)
        ):  # an arrow is never typed ahead of its screen
            action = _by_key(self._actions()).get(key)
        if action is HELP:
            self._show_help()
            return None
        if action and (action.run or action.typed):
            return Intent(action.ref)
        self.navigator.before_input()
        return self.view.key(letter if self.view.takes_letters else key)

    def _is_rest_of_a_line(self, press: str) -> bool:
        """Until the typing pauses, it still goes to the draft of a prompt that was cut short."""
        now, cut_short = self.navigator.context.now(), self._cut_short
        self._cut_short = None
        if not (cut_short and now < cut_short[1] + TYPING_PAUSE):
            return False
        if len(press) == 1:
            self._drafts[cut_short[0]] = self._drafts.get(cut_short[0], "") + press
            self._cut_short = cut_short[0], now
        return len(press) == 1 or press == "enter"

    def _choose(self, menu: MenuBox, key: str) -> Intent | None:
        if key == "escape":
            self.navigator.dismiss()
            return None
        intent = menu.key(key)
        if not intent and len(key) == 1:  # an unmarked paste, whose next letter must not answer
            self.burst.clear()
        return self._choose(menu, "escape") if intent and intent.ref == KEY else intent

    def _edit(self, editor: LineEditor, key: str) -> Intent | None:
        is_move = editor.action.id == "move" or self._typed_move(editor)
        if key == "enter" and editor.is_line_break(self.burst) and not is_move:
            editor.paste(" ")
        elif key in ("enter", "escape"):
            self._editor = None
            if key == "enter" and (move := self.view.as_move(editor.action, editor.text)):
                return Intent("move", move)
            if key == "enter" and (editor.text.strip() or editor.action.id != "move"):
                return Intent(editor.action.ref, editor.text.strip())
            self.navigator.dismiss()
        else:
            editor.key(key)
        return None

    def _typed_move(self, editor: LineEditor) -> Action | None:
        is_move = self.view.as_move(editor.action, editor.text)
        return self.navigator.find("move") if is_move else None

    def _start_typing(self, typing: Typing) -> None:
        if action := self.navigator.find(typing.ref):
            draft = "" if action.id == "move" else self._drafts.get(typing.ref, "")
            self._drafts[typing.ref] = (
                f"{draft} {typing.text}".strip() if action.group == "chat" else typing.text or ""
            )
            self.navigator.before_input()
            self.navigator.ask(action)

    def _show_help(self) -> None:
        screen, view = self.navigator.top, self.view
        ways = [each for each in self._actions() if each.label and (each.run or each.typed)]
        text = "\n".join(filter(None, (screen.help, view.keys_help)))
        choices = [
            stay("back")._replace(key="escape"),
            *(e._replace(label=e.meaning) for e in ways if "escape" not in e.keys[:1]),
        ]
        self.navigator.take(Menu(screen.title if screen.help else "Keys", choices, text))


def _by_key(actions: list[Action]) -> dict[str, Action]:
    return {key: action for action in actions if action.offered for key in action.keys}
