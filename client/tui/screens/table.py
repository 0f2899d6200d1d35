"""The table: a board, the people at it, and everything that they can do there."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import trio

from linkcable.client import extras
from linkcable.client.model import wording
from linkcable.client.session.replica import Replica
from linkcable.client.tui import layout
from linkcable.client.tui.boards.base import ARROWS, Board
from linkcable.client.tui.boards.catalog import BOARDS
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.screens import company
from linkcable.client.tui.screens.replay import ReplayScreen, save_here
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Action, too_small
from linkcable.client.tui.widgets import Menu, Prompt, Waiting, choose
from linkcable.client.visit import Visit
from linkcable.engine.errors import Illegal
from linkcable.protocol import replies, requests
from linkcable.protocol.requests import OfferKind, Request

LONG_WAIT = 15.0
"""Seconds of waiting after which the bell rings."""
SETTLING = 2.0
"""The longest that a key typed ahead waits for the position that it was meant for."""

Exit = Literal["lobby", "leave", "leave for sure"]


class TableScreen(VisitScreen[Exit]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        super().__init__(ui, visit)
        assert self.session.table
        self.board = self._board_for(self.session.table)
        self._past: Board | None = None
        """An earlier position, while the user is stepping back through the game."""
        self._waiting_since = trio.current_time()
        self._shows_chat = True
        self._was_in_play = self.board.in_play
        self._best_times: list[str] = []
        self._ask_best_times()

    @property
    def table(self) -> Replica:
        return self.board.table

    # Hearing

    def hear(self, reply: replies.Reply | None) -> None:
        now, table = trio.current_time(), self.session.table
        if not table:
            self._close_menu()
            self.close("lobby")
            return
        if table is not self.table:
            before, self.board, self._past = self.board, self._board_for(table), None
            if before.table.seats == table.seats and before.table.code == table.code:
                self.board.carry_on(before)
            if table.stage == "playing" and before.table.stage != "playing":
                self._end_wait(now)
        if self._was_in_play != self.board.in_play:
            self._was_in_play = self.board.in_play
            self._close_menu()
        if isinstance(reply, replies.Event):
            self.board.heard(now)
            if table.view.turn in table.seats and reply.seat not in table.seats:
                self._end_wait(now)
            elif reply.seat in table.seats:
                self._waiting_since = now
        elif isinstance(reply, replies.Ended):
            self._past = None
            self._ask_best_times()
        elif isinstance(reply, replies.Said) and not self._shows_chat:
            self.notice = wording.said(reply)
        elif isinstance(reply, replies.Standings):
            self._best_times = wording.best_times(reply, table) or ["None yet."]

    def _close_menu(self) -> None:
        if isinstance(self.ui.top, Menu):
            self.ui.top.close()

    def _end_wait(self, now: float) -> None:
        if now - self._waiting_since > LONG_WAIT:
            self.ui.terminal.ring()
        self._waiting_since = now

    def _ask_best_times(self) -> None:
        if self.table.seating[-1] == 1 and not self.session.trouble:
            self.session.send(requests.GetStandings())

    def _board_for(self, table: Replica) -> Board:
        return BOARDS[table.kind.name](table, self.session.move)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        table, board = self.table, self._past or self.board
        body = canvas.part(0, 1, height=canvas.height - layout.CHROME)
        extra = ("Best times", self._best_times) if self._best_times else None
        if not (placed := layout.draw_table(body, board, extra)):
            too_small(canvas, *layout.needed(board))
            return
        if table.stage == "waiting":
            company.draw_waiting(body, placed.board, self.visit, table)
        elif table.record and not self._past:
            board.draw_result(placed.centre)
        self._shows_chat = placed.shows_chat
        self.draw_frame(canvas, table.title, *self._status(canvas.now))

    def _status(self, now: float) -> tuple[str, str]:
        table, board = self.table, self.board
        if self._past:
            shown, total = len(self._past.table.move_ends) - 1, len(table.move_ends) - 1
            return f"Looking back at move {shown} of {total}. Esc returns.", "accent"
        if offer := table.scene.offer:
            waiting = "" if table.question or not table.seats else " Waiting for an answer..."
            return wording.offer(table, offer) + waiting, "accent"
        if board.animation.running(now):
            return "", ""
        if table.record:
            return f"{table.record.result}. {board.status(now)}".strip(), "good"
        if table.stage == "waiting":
            return "", ""
        if table.away and (table.view.turn is not None or table.scene.claimable):
            return wording.absence(table), "bad"
        if board.hinted:
            return f"Try {board.hinted}.", "good"
        if (status := board.status(now)) or table.view.turn is None:
            return status, "strong"
        last = f"{table.words(table.lines[-1])}. " if table.lines else ""
        if table.seats == [table.view.turn]:
            return f"{last}Your move.", "accent"
        return f"{last}{table.names[table.view.turn]} to move.", ""

    # Acting

    async def before_press(self) -> None:
        if not self._settled():
            with trio.move_on_after(SETTLING):
                await self.session.until(self._settled)
        self.board.animation.skip()

    def _settled(self) -> bool:
        """Not while a local game is being dealt, nor while a turn's move is on its way."""
        dealing = self.visit.is_local and self.table.stage == "waiting"
        moving = self.session.pending and self.table.view.turn is not None
        return bool(self.session.trouble) or not (dealing or moving)

    def key(self, key: str) -> object:
        if key in ARROWS:
            self._past = None
            return self.board.step(*ARROWS[key])
        if key.isdigit() and self.board.in_play and self.table.kind.example[0].isdigit():
            return self._type_move(key)
        return None

    def paste(self, text: str) -> object:
        if not self.visit.is_local:
            return self.chat(text)
        return self._type_move(text)

    def actions(self) -> list[Action]:
        table, actions = self.table, []
        if offer := table.question:
            actions += [
                Action("y", "accept", self._send(requests.Answer(offer.id, True))),
                Action("n", "decline", self._send(requests.Answer(offer.id, False))),
            ]
        if not self._past:
            stage = {"waiting": self._while_waiting, "playing": self._in_play, "over": self._after}
            actions += stage[table.stage]()
        if table.rounds:
            back, forward = partial(self._look, -1), partial(self._look, 1)
            actions += [Action(",", "back", back), Action(".", "on" * bool(self._past), forward)]
        if not self.visit.is_local:
            actions += [Action("c", "chat", self.chat), Action("w", "who", self._who)]
        if table.away and self.board.in_play and not self.visit.is_local:
            place = 0 if table.view.turn is not None else len(actions)
            actions.insert(place, Action("o", "lobby", self._to_lobby))
        return [
            *actions,
            Action(
                "escape", "" if self.board.in_play or self.visit.is_local else "lobby", self._escape
            ),
            Action("?", "help", self._help),
            Action("q", "leave", self._leave),
        ]

    def _while_waiting(self) -> list[Action]:
        table, actions = self.table, []
        if len(table.seating) > 1 and len(table.names) >= table.seating[0] and self._in_charge:
            start = self._send(requests.Start())
            actions += [Action("s", "start", start), Action("enter", "", start)]
        free = len(table.names) < table.seating[-1] and not self.visit.is_local
        if free and (table.seats or self.visit.is_host):  # a computer leaves with whoever added it
            actions.append(Action("a", "add a computer", self._add_computer))
        return actions

    def _in_play(self) -> list[Action]:
        table, actions = self.table, self.board.actions()
        if table.scene.claimable and table.seats:
            actions.insert(0, Action("x", "claim the game", self._send(requests.Claim())))
        if not self.board.in_play:
            return actions
        if self.visit.is_local and table.kind.allows_hints(len(table.names)):
            actions.insert(min(3, len(actions)), Action("i", "hint", self._hint))
        offers: dict[OfferKind, str] = {"takeback": "u", "draw": "d"}
        for kind, key in offers.items():
            if kind in table.kind.offers:
                label = "undo" if kind == "takeback" else kind
                actions.append(Action(key, label, self._send(requests.Offer(kind))))
        return [*actions, Action("t", "type", self._type_move), Action(":", "", self._type_move)]

    def _after(self) -> list[Action]:
        table, actions = self.table, self.board.actions()
        assert table.record
        if table.seats and not table.scene.offer and not self.session.trouble:
            label = "rematch" if len(table.names) > 1 else "play again"
            actions.insert(0, Action("r", label, self._send(requests.Offer("rematch"))))
        replay = partial(ReplayScreen, self.ui, table.record)
        return [
            *actions,
            Action("v", "replay", lambda: self.ui.show(replay())),
            Action("s", "save", partial(save_here, self.ui, table.record)),
        ]

    @property
    def _in_charge(self) -> bool:
        return self.visit.is_host or self.table.scene.owner == self.table.snapshot.name

    def _send(self, request: Request) -> Callable[[], None]:
        return partial(self.session.send, request)

    def _look(self, by: int) -> None:
        shown = len((self._past or self.board).table.move_ends) - 1 + by
        if shown >= len(self.table.move_ends) - 1:
            self._past = None
        elif shown >= 0:
            earlier = self.table.rewound(self.table.move_ends[shown], trio.current_time())
            self._past = BOARDS[earlier.kind.name](earlier)

    def _escape(self) -> object:
        if self._past:
            self._past = None
            return None
        if self.board.cancel():
            return None
        if self.board.in_play or (self.table.record and self.session.trouble):
            return self._leave()
        self._to_lobby()
        return None

    def _to_lobby(self) -> None:
        if self.session.trouble:
            raise Illegal("The lobby has to wait until the link is back. q leaves.")
        self.close("lobby")

    async def _type_move(self, start: str = "") -> None:
        label = f"Move ({self.table.kind.example})"
        if text := await self.ui.show(Prompt(self.ui, label, start, line_by_line=True)):
            self.session.move(text)

    async def _hint(self) -> None:
        board = self.board
        with self.ui.waiting(Waiting(self.ui, "Thinking...")):
            move = await extras.hint(self.visit, self.table)
            await self.session.until(lambda: not self.session.pending)
            board.hint(move)

    async def _add_computer(self) -> None:
        if level := await company.choose_level(self.ui):
            self.visit.add_computer(level)

    async def _who(self) -> None:
        await company.show_people(self.ui, self.visit, self.table, self._in_charge)

    async def _help(self) -> None:
        text = f"{self.table.kind.rules}\nArrows or hjkl move the cursor, and the mouse works too."
        actions = [
            each for each in self.actions() if each.label and each.key not in ("?", "escape")
        ]
        back = Action("escape", "back to the game", lambda: None)
        await choose(self.ui, self.table.kind.title, text, [back, *actions])

    async def _leave(self) -> None:
        table = self.table
        if not self.board.in_play or table.untouched:
            self.close("leave")
            return
        text = "Every move is kept, and Continue on the title screen brings you back."
        if self.visit.is_host and self.visit.guests():
            text += " You are the host, so the other players have to wait until then."
        await choose(
            self.ui,
            "Leave the game?",
            text,
            [
                Action("n", "No, play on", lambda: None),
                Action("y", "Leave it for later", partial(self.close, "leave for sure")),
                Action("r", "Resign", lambda: self.session.send(requests.Resign(self.table.round))),
            ],
        )
