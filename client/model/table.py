"""A table as one person sees it: the board, its status, and the actions on offer."""

from functools import partial

import trio

from linkcable.client.model import people, wording
from linkcable.client.model.actions import Action
from linkcable.client.model.board import BoardModel
from linkcable.client.model.catalog import model_for
from linkcable.client.model.game_actions import find_hint, game_actions
from linkcable.client.model.standings import best_times, own_run
from linkcable.client.session.replica import Replica
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Ended, Event, Reply, Standings
from linkcable.protocol.requests import GetStandings, Offer, Resign

LONG_WAIT = 15.0
"""Seconds of waiting after which a player is alerted to their turn."""
TYPE_AHEAD_WAIT = 2.0
"""The longest that early input waits for the position that it was meant for."""


class TableModel:
    def __init__(self, visit: Visit, table: Replica) -> None:
        self.visit, self.session, self.table = visit, visit.session, table
        self.board = self._new_board()
        self.past: BoardModel | None = None
        """An earlier position, while the person is stepping back through the game."""
        self.best_times: list[str] = []
        self._waiting_since = trio.current_time()
        self._ask_best_times()

    def hear(self, reply: Reply | None) -> bool:
        """Follow the session. Returns whether a long wait has just ended, which is worth a bell."""
        now, table, wait_ended = trio.current_time(), self.session.table or self.table, False
        if table is not self.table:
            before, self.past = self.board, None
            self.table = table
            self.board = self._new_board()
            self.board.run = before.run
            if before.table.seats == table.seats and before.table.code == table.code:
                self.board.carry_on(before)
            wait_ended = table.stage == "playing" and before.table.stage != "playing"
        if isinstance(reply, Event):
            self.board.heard(now)
            if reply.seat in table.seats:
                self._waiting_since = now
            wait_ended = table.view.turn in table.seats
        elif isinstance(reply, Ended):
            self.past = None
            self._ask_best_times()
        elif isinstance(reply, Standings):
            self.best_times = best_times(reply, table)
            self.board.run = own_run(reply, table)
        waited = now - self._waiting_since
        if wait_ended:
            self._waiting_since = now
        return wait_ended and waited > LONG_WAIT

    def status(self, now: float) -> wording.Toned:
        table, board = self.table, self.board
        if self.past:
            return f"Looking back at move {self.past.table.moves} of {table.moves}.", "accent"
        if offer := table.scene.offer:
            waiting = "" if table.question or not table.seats else " Waiting for an answer..."
            return wording.offer(table, offer) + waiting, "accent"
        if board.animation.running(now) or table.stage == "waiting":
            return "", ""
        if table.record:
            return f"{table.record.result}. {board.status(now)}".strip(), "good"
        if table.away and (table.kind.has_turns or table.scene.claimable):
            return wording.absence(table), "bad"
        if board.hinted:
            return wording.hint(board.hinted), "good"
        if (status := board.status(now)) or table.view.turn is None:
            return status, "strong"
        turn, tone = wording.turn(table)
        return f"{table.words(table.lines[-1])}. {turn}" if table.lines else turn, tone

    def actions(self) -> list[Action]:
        visit, table, send = self.visit, self.table, self.session.send
        on_board = self.board.actions() if table.stage != "waiting" else []
        game = game_actions(visit, table, send, on_board)
        if self.board.restart and table.in_play:
            game = [
                Action(e.id, "restart", self._restart) if e.id == "rematch" else e for e in game
            ]
        held_up = bool(table.away) and table.in_play
        lobby = Action("lobby", "lobby", offered=held_up and not visit.is_local)
        actions = [
            *(each for each in game if not self.past or each.id in ("accept", "decline")),
            Action("earlier", "back", partial(self.look, -1), bool(table.move_rows)),
            Action("later", "on", partial(self.look, 1), bool(self.past)),
            *people.actions(visit, send),
            *((self.past or self.board).view_actions() if table.stage != "waiting" else ()),
        ]
        # An absent player holds up a game of turns, but not a race.
        return [lobby, *actions] if table.kind.has_turns else [*actions, lobby]

    def look(self, by: int) -> None:
        moves = (self.past or self.board).table.moves + by
        if moves >= self.table.moves:
            self.past = None
        elif moves >= 0:
            ends = [n for n, (fact, _) in enumerate(self.table.facts, 1) if isinstance(fact, str)]
            self.past = model_for(self.table.rewound([0, *ends][moves], trio.current_time()))
            self.past.carry_on(self.board)

    async def hint(self) -> None:
        board, move = self.board, await find_hint(self.visit, self.table)
        await self.session.until(lambda: not self.session.pending)
        board.hint(move)

    async def before_input(self) -> None:
        """Let a local deal or our own move in a game of turns arrive, and end any animation."""

        def settled() -> bool:
            dealing = self.visit.is_local and self.table.stage == "waiting"
            moving = self.session.pending and self.table.kind.has_turns
            return bool(self.session.trouble) or not (dealing or moving)

        with trio.move_on_after(TYPE_AHEAD_WAIT):
            await self.session.until(settled)
        self.board.animation.skip()

    def leave_warning(self) -> str:
        """What to say before someone leaves a game under way. Empty if nothing is at stake."""
        table, visit = self.table, self.visit
        if table.in_play and table.snapshot.event and visit.tournament and not visit.is_host:
            return "The tournament does not wait: your clock runs, and staying away forfeits."
        if not table.in_play or table.untouched:
            return ""
        text = "Every move is kept, and Continue in the menu brings you back."
        if visit.is_host and visit.guests():
            text += " You are the host, so everyone else has to wait until then."
        return text

    def _new_board(self) -> BoardModel:
        board = model_for(self.table, self.session.move)
        board.restart = self._restart if self.table.seating[-1] == 1 and self.table.seats else None
        return board

    async def _restart(self) -> None:
        """Give up a solo game, if it is still on, and wait for the next board."""
        session, table = self.session, self.table
        with trio.move_on_after(TYPE_AHEAD_WAIT):
            await session.until(lambda: not session.pending or session.trouble)
            if table.in_play and table.untouched:
                return
            if table.in_play:
                session.send(Resign(table.round))
            session.send(Offer("rematch"))
            await session.until(lambda: session.table is not table or session.trouble)

    def _ask_best_times(self) -> None:
        if self.table.seating[-1] == 1 and not self.session.trouble:
            self.session.send(GetStandings())
