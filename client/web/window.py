"""What a tab shows: the lobby, the tournament or a table, screens opened over it, and notices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from inspect import isawaitable
from typing import Any

import trio

from linkcable.client.model import people, tournament, wording
from linkcable.client.model.actions import Action, Menu, Step, find
from linkcable.client.model.review import Reviewer
from linkcable.client.visit import Visit
from linkcable.client.web.frame import Frame
from linkcable.client.web.messages import Input, Memo
from linkcable.protocol.replies import Lobby, Refused, Reply, Said, Snapshot, Tournament

CHAT_SHOWN = 50
ANNOUNCED_FOR = 20.0


def buttons(actions: Iterable[Action], *kept: str) -> tuple[tuple[str, str, bool], ...]:
    """Those on offer. The `kept` ones are disabled if not, so that their neighbours stay put."""
    shown = (each for each in actions if each.label and (each.offered or each.id in kept))
    return tuple((each.id, each.label, each.offered) for each in shown)


class Screen(ABC):
    path: str
    """Its address, which a reload comes back to."""
    title: str
    frame_gap = 0.1
    """The least seconds between drawings, unless for the user's own input."""
    of_the_position: frozenset[str] = frozenset()
    """The ids of actions that are dropped if the position is no longer the one that was seen."""

    def __init__(self, window: "Window") -> None:
        self.window, self.visit, self.session = window, window.visit, window.visit.session

    @abstractmethod
    def draw(self, frame: Frame) -> None:
        """Fill the slot "screen", and any slots in that."""

    def actions(self) -> list[Action]:
        """What an element's `data-do` may name. One that `asks` is given its `data-text`."""
        return []

    def gestures(self) -> list[Action]:
        """What can be done to a `data-cell`. These are all `of_the_position`."""
        return []

    def hear(self, reply: Reply | None) -> None:
        return

    async def follow(self) -> None:
        """Runs for as long as the screen is open."""
        return

    def seen(self) -> tuple[str, str]:
        """Names the screen and the position on it, in the same way after a restart."""
        return self.path, ""

    def memo(self) -> list[int]:
        """What inputs have set up that only this process knows, for `restore` in another."""
        return []

    def restore(self, memo: list[int]) -> None:
        return


class Window:
    def __init__(
        self,
        visit: Visit,
        nursery: trio.Nursery,
        base: Callable[["Window"], Screen],
        show_step: Callable[["Window", Step], None],
        reviewer: Reviewer,
    ) -> None:
        """`base` makes the screen for wherever the session is."""
        self.visit, self._nursery, self._base, self.reviewer = visit, nursery, base, reviewer
        self.on_change: Callable[[], None] = lambda: None
        self._show_step = show_step
        self.dialog: Menu | None = None
        self.done = 0
        """The last input that has had its whole effect."""
        self.events: dict[str, Any] = {}
        """Fields of the next `Update` that are sent only once."""
        self._notice, self._notice_until = "", 0.0
        self._screens: list[tuple[Screen, trio.CancelScope]] = []
        self._memo = Memo()
        self._place: object = None
        self._announced, self._announced_until = "", 0.0
        self._following, self._tournament = False, 0
        self.open(base(self))
        visit.session.listeners.append(self._listen)

    @property
    def top(self) -> Screen:
        return self._screens[-1][0]

    @property
    def has_arrived(self) -> bool:
        """Whether the session has been to the lobby or a table yet."""
        return self._place is not None

    @property
    def is_following(self) -> bool:
        """Whether the tournament takes the place of the lobby."""
        return self._following and self.visit.session.tournament is not None

    def follow_tournament(self, following: bool) -> None:
        """Swap the lobby and the tournament, under whatever is open over them."""
        before, self._following = self._following, following
        if before != following and not self.visit.session.table:
            self.open(self._base(self))
            self._screens[0][1].cancel()
            self._screens[0] = self._screens.pop()

    def open(self, screen: Screen) -> None:
        async def follow() -> None:
            with scope:
                await screen.follow()

        self._screens.append((screen, scope := trio.CancelScope()))
        self._nursery.start_soon(follow)

    def close(self, keep: int | None = None) -> None:
        """Close the top screen, or all but the first `keep`."""
        self.dialog = None
        keep = max(len(self._screens) - 1, 1) if keep is None else keep
        while len(self._screens) > keep:
            self._screens.pop()[1].cancel()

    def return_to(self, path: str) -> bool:
        """Close whatever is over an open screen. Returns whether there is one at that path."""
        paths = [screen.path for screen, _ in self._screens]
        if path in paths:
            self.close(keep=paths.index(path) + 1)
        return path in paths

    def tell(self, notice: str) -> None:
        self._notice, self._notice_until = notice, trio.current_time() + wording.read_time(notice)

    async def obey(self, message: Input) -> None:
        screen, dialog, seen = self.top, self.dialog, self.top.seen()
        gestures = [each for each in screen.gestures() if each.id == message.action]
        exact = gestures or message.action in screen.of_the_position
        if message.seen[0] != seen[0] or (exact and message.seen != seen):
            return
        self.dialog, self._notice = None, ""
        choices = [*(dialog.choices if dialog else ()), Action("close", "", self.close)]
        actions = gestures or choices + self._banner(trio.current_time())[1] + screen.actions()
        if action := next((e for e in actions if e.id == message.action and e.offered), None):
            outcome = action.run(message.text) if action.asks else action.run()
            while isawaitable(outcome):
                outcome = await outcome
            if isinstance(outcome, Step):
                self._show_step(self, outcome)

    def draw(self, frame: Frame) -> None:
        self.top.draw(frame)
        if self.visit.notices:
            self.tell(self.visit.notices.pop(0))
        if frame.now < self._notice_until:
            frame.again(self._notice_until)
        else:
            self._notice = ""
        session = self.visit.session
        trouble = wording.trouble(session) if session.trouble else ""
        frame.put("notice", "common.notice", trouble or self._notice)
        dialog = self.dialog
        shown = dialog and (dialog.title, dialog.text, dialog.rows, buttons(dialog.choices))
        frame.put(
            "dialog",
            "common.dialog",
            shown,
            "".join(e.asks for e in dialog.choices) if dialog else "",
        )
        text, answers = self._banner(frame.now)
        frame.put("banner", "common.banner", text, buttons(answers))
        if frame.now < self._announced_until:
            frame.again(self._announced_until)
        frame.again(tournament.next_change(session, frame.now))

    def draw_chat(self, frame: Frame) -> None:
        session = self.visit.session
        lines = list((session.table or session).chat)[-CHAT_SHOWN:]
        frame.put("chat", "common.chat", tuple((line.name, line.text) for line in lines))

    def facts(self) -> dict[str, Any]:
        """The fields of an `Update` that are sent when they change."""
        top, session, seen = self.top, self.visit.session, self.top.seen()
        if not session.pending:  # a move that is on its way may be repeated, from the same memo
            self._memo = Memo(seen[0], top.memo())
        floor = max(self.done, session.table.snapshot.number if session.table else 0)
        shown = {"title": top.title, "path": top.path, "seen": seen, "floor": floor}
        return shown | {"done": self.done, "memo": self._memo, "terminal": session.hello.terminal}

    def _banner(self, now: float) -> tuple[str, list[Action]]:
        """An announcement or a challenge, which outlasts taps and moves as a notice does not."""
        if now < self._announced_until:
            return self._announced, [Action("read", "OK", partial(self._announce, "", 0))]
        chat = people.actions(self.visit, self.visit.session.send)
        return people.challenged(self.visit), [find(chat, "take_up"), find(chat, "turn_down")]

    def _announce(self, text: str, seconds: float) -> None:
        self._announced, self._announced_until = text, trio.current_time() + seconds

    def _listen(self, reply: Reply | None) -> None:
        if isinstance(reply, Tournament) and reply.stage != "over" and reply.id != self._tournament:
            self._tournament = reply.id
            self.follow_tournament(True)
        if isinstance(reply, Snapshot):
            self._following = bool(reply.event)
        if isinstance(reply, (Lobby, Snapshot)):
            table = self.visit.session.table
            place = (table.code, table.kind, bool(table.seats)) if table else "lobby"
            if place != self._place:
                self._place = place
                if table and table.seats and table.snapshot.event:
                    self.events["bell"] = True
                self.close(keep=0)
                self.open(self._base(self))
        repeated = isinstance(reply, Refused) and (reply.request, reply.code) == ("move", "stale")
        notice = wording.notice(self.visit, None if repeated else reply, self._notice)
        if isinstance(reply, Said) and reply.announced and reply.name:
            self._announce(wording.said(reply), ANNOUNCED_FOR)
        elif notice != self._notice:
            self.tell(notice)
        for screen, _ in self._screens:
            screen.hear(reply)
        self.on_change()
