"""A table: its board, the people at it, and a button for all that they can do there."""

from collections.abc import Callable
from functools import partial

import trio

from linkcable.client.model import tournament, wording
from linkcable.client.model.actions import Action, confirm, find
from linkcable.client.model.lesson import Lesson
from linkcable.client.model.table import TableModel
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.lesson import LessonScreen
from linkcable.client.web.window import Screen, Window, buttons
from linkcable.protocol.replies import Reply, Said

ELSEWHERE = {"select", "open", "flag", "move", "say", "who", "announce"}
ELSEWHERE |= {"start", "computer", "take_up", "turn_down"}
"""Actions that have a place of their own, and not one in the row of buttons."""


class TableScreen(Screen):
    of_the_position = frozenset({"move", "accept", "takeback", "draw", "finish"})

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        assert self.session.table
        self.model = TableModel(self.visit, table := self.session.table)
        self.path = f"/{'t' if table.seats else 'watch'}/{table.code}"
        self.frame_gap = 0.4 if not table.kind.has_turns else 0.02 if table.seats else 0.1
        self._board, self._said, self._latest = board_for(self.model.board), 0, ""
        self._offer = table.scene.offer

    @property
    def title(self) -> str:  # type: ignore[override]
        table = self.model.table
        mine = table.in_play and table.view.turn in table.seats
        return f"{wording.turn(table)[0]} {table.title}" if mine else table.title

    def hear(self, reply: Reply | None) -> None:
        table = self.session.table
        offer = table.scene.offer if table and table.question else None
        if table and offer and offer != self._offer and self.window.top is not self:
            self.window.tell(wording.offer(table, offer))
        self._offer = offer
        if self.model.hear(reply):
            self.window.events["bell"] = True
            if not isinstance(self.window.top, LessonScreen):
                self.window.return_to(self.path)
        if isinstance(reply, Said) and reply.name != self.model.table.snapshot.name:
            self._said, self._latest = self._said + 1, wording.said(reply)

    def draw(self, frame: Frame) -> None:
        model, table, actions = self.model, self.model.table, self.actions()
        if table.seats and len(table.names) > 1 and not table.kind.has_turns:
            table.facts.clear()  # a racer cannot look back, and 64 of them would keep 4 MB a second
        self._board = board_for(model.past or model.board, self._board)
        say = find(actions, "say").asks
        frame.put("screen", "table.screen", table.title, self._board.layout, table.kind.rules, say)
        self._board.draw(frame, model.best_times)
        status, tone = model.status(frame.now)
        status += tournament.beside_a_game(self.visit, frame.now)
        frame.put("status", "table.status", status, tone)
        steps = ("earlier", "later") if table.kind.has_turns and table.stage != "waiting" else ()
        in_row = buttons((each for each in actions if each.id not in ELSEWHERE), *steps)
        frame.put("actions", "table.actions", in_row)
        frame.put("watchers", "table.watchers", wording.watchers(table))
        is_new = bool(table.seats) and table.moves < len(table.names) and not table.record
        frame.put("lesson", "study.offer", Lesson.fits(table), is_new)
        frame.put("latest", "table.latest", self._said, self._latest)
        self.window.draw_chat(frame)
        if table.has_room:
            link, lines = self.visit.link, tuple(wording.seating(table, "Press Start"))
            offered = buttons(find(actions, each) for each in ("computer", "start"))
            invitation = (link, qr_code(link), self.visit.invitation)
            frame.put("over", "table.waiting", wording.WAITING, *invitation, lines, offered)
        else:
            types = table.in_play and not self._board.cells and not model.past
            frame.put("over", "table.typing", find(actions, "move").asks if types else "")

    def actions(self) -> list[Action]:
        window, table = self.window, self.model.table
        actions = self.model.actions()
        own = {"resign": lambda: confirm(find(actions, "resign")), "lobby": self.visit.browse}
        lesson = partial(LessonScreen, window, f"{self.path}/lesson")
        actions.append(Action("lesson", "", lambda: window.open(lesson()), Lesson.fits(table)))
        return [each._replace(run=own[each.id]) if each.id in own else each for each in actions]

    def gestures(self) -> list[Action]:
        board = self._board = board_for(self.model.board, self._board)
        gestures = board.gestures().items()
        return [Action(id, "", partial(self._touch, run), asks="Cell") for id, run in gestures]

    def seen(self) -> tuple[str, str]:
        table = (self.model.past or self.model.board).table
        position = f"{table.moves} {table.may_move(trio.current_time())}"
        return f"{self.path} {table.round}", position

    def memo(self) -> list[int]:
        return board_for(self.model.board, self._board).memo()

    def restore(self, memo: list[int]) -> None:
        board_for(self.model.board, self._board).restore(memo)

    def _touch(self, gesture: Callable[[int], object], cell: str) -> None:
        if self.model.past:
            self.model.past = None
        elif cell.isdecimal() and int(cell) in self._board.cells:
            self.model.board.animation.skip()
            gesture(int(cell))
