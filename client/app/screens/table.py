"""A table as one person sees it: the board, its status, and the actions on offer."""

from collections import deque
from functools import partial

from linkcable.client.app import standings, wording
from linkcable.client.app.actions import (
    Action,
    Follow,
    Group,
    Menu,
    Quit,
    stay,
)
from linkcable.client.app.boards.board import BoardModel, next_second
from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.client import AnyClient
from linkcable.client.app.ending import Ending, ending_of
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context
from linkcable.client.app.screens import game_actions, organising
from linkcable.client.app.screens.practice import LessonScreen
from linkcable.client.app.screens.room import RoomScreen, stop_hosting
from linkcable.client.app.signals import Bell, Unsent
from linkcable.client.app.study.lesson import Lesson
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.client.timer import timer
from linkcable.protocol.replies import (
    Ended,
    Event,
    Refused,
    Reply,
    Said,
    Snapshot,
    Standings,
    Summary,
)
from linkcable.protocol.requests import GetStandings, GetSummary, Offer, Resign

LONG_WAIT = 15.0
"""Seconds of waiting after which a player is alerted to their turn."""
HINT_SECONDS = 0.5
NEXT_STEPS = ("rematch", "review", "same_board")


class TableScreen(RoomScreen):
    def __init__(self, context: Context, client: AnyClient) -> None:
        super().__init__(context, client)
        assert client.session.table
        self.table = client.session.table
        self.name = f"{'table' if self.table.seats else 'watching'} {self.table.code}"
        self.board = self._new_board()
        self.past: BoardModel | None = None
        """An earlier position, while the person is stepping back through the game."""
        self.best_times: list[str] = []
        self._waiting_since = context.now()
        self._typed_moves: dict[int, str] = {}
        """By their numbers, until the referee has answered."""
        self._ask_best_times()
        self._ask_summary()

    # What it shows

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.table.title

    @property
    def help(self) -> str:  # type: ignore[override]
        return f"{self.table.kind.rules} {self.board.legend} {self.table.kind.credit}".strip()

    @property
    def chat(self) -> deque[Said]:
        return self.table.chat

    @property
    def board_in_view(self) -> BoardModel:
        return self.past or self.board

    @property
    def is_inviting(self) -> bool:
        return self.table.has_room and not self._client.is_local

    @property
    def is_own_turn(self) -> bool:
        return self.table.in_play and self.table.view.turn in self.table.seats

    @property
    def suits_lesson(self) -> bool:
        """Whether someone who does not know the game should be taught it now."""
        table = self.table
        is_new = bool(table.seats) and table.moves < len(table.names) and not table.record
        return is_new and Lesson.fits(table)

    @property
    def ending(self) -> Ending | None:
        """Once the last move has played itself out on the board."""
        return None if self.board.animation.running(self.context.now()) else ending_of(self.table)

    def next_steps(self) -> list[Action]:
        """What the person is most likely to want after the game."""
        return [each for each in self.actions() if each.offered and each.id in NEXT_STEPS]

    def seating(self, how_to_start: str) -> list[Toned]:
        may_start = self._client.room.may("start_table")
        return wording.seating(self.table, how_to_start if may_start else "")

    def status(self) -> Toned:
        table, board, now = self.table, self.board, self.context.now()
        if self.past:
            return f"Looking back at {wording.last_move(self.past.table)}.", "accent"
        if offer := table.scene.offer:
            is_asker = not set(table.seats).isdisjoint(offer.agreed)
            return wording.offer(table, offer) + " Waiting for an answer..." * is_asker, "accent"
        if board.animation.running(now) or table.stage == "waiting":
            return "", ""
        if ending := self.ending:
            text = f"{table.record.result}." if table.record else f"{ending.headline}."
            news = board.status(now) if table.record else wording.turn(table)[0]
            return f"{text} {news}".strip(), ending.tone
        if urgent := wording.forfeit(table, now):
            last = f"{table.words(table.lines[-1])}. " if table.moves else ""
            return last + urgent[0], urgent[1]
        if table.away and (table.kind.has_turns or table.scene.claimable):
            return wording.absence(table), "bad"
        if board.hinted:
            return wording.hint(board.hinted), "good"
        if (status := board.status(now)) or table.view.turn is None:
            return status, "strong"
        turn, tone = wording.turn(table)
        return f"{table.words(table.lines[-1])}. {turn}" if table.lines else turn, tone

    @property
    def position(self) -> str:
        return self.board_in_view.position(self.context.now())

    @property
    def is_catching_up(self) -> bool:
        """A local deal, or our own move in a game of turns, is about to arrive."""
        dealing = self._client.is_local and self.table.stage == "waiting"
        moving = bool(self._session.pending) and self.table.kind.has_turns
        return (dealing or moving) and not self._session.trouble

    def before_input(self) -> None:
        self.board.animation.skip()

    def tick(self, now: float) -> None:
        self.board.sent = [each.move for each in self._session.pending]
        self.board.tick(now)

    def next_change(self, now: float) -> float:
        ticks = (next_second(left, now) for left in self.table.forfeits(now).values() if left)
        return min([super().next_change(now), self.board_in_view.next_change(now), *ticks])

    # Following the session

    def hear(self, reply: Reply | None) -> None:
        table = self._session.table
        if not table or (table.code, bool(table.seats)) != (
            self.table.code,
            bool(self.table.seats),
        ):
            return  # another screen is about to take its place
        now, wait_ended = self.context.now(), False
        if table is not self.table:
            wait_ended = table.stage == "playing" and self.table.stage != "playing"
            self._change_to(table)
        if reply is None and not table.summary.round:
            self._ask_summary()
        elif isinstance(reply, Event):
            self.board.heard(now)
            if reply.seat in table.seats:
                self._waiting_since = now
                self._typed_moves.pop(reply.number, None)
            wait_ended = table.view.turn in table.seats
        elif isinstance(reply, Refused) and reply.number in self._typed_moves:
            self.context.signals.append(Unsent("move", self._typed_moves.pop(reply.number)))
        elif isinstance(reply, Ended):
            self.past = None
            self._ask_best_times()
            self._ask_summary()
        elif isinstance(reply, Summary):
            table.take_summary(reply)
        elif isinstance(reply, Standings) and table.seating[-1] == 1:
            self.best_times = standings.best_times(reply, table)
            self.board.run = standings.own_run(reply, table)
        if wait_ended:
            if now - self._waiting_since > LONG_WAIT:
                self.context.signals.append(Bell())
            self._waiting_since = now

    def _change_to(self, table: Replica) -> None:
        """After a rematch the table may have another game, or another size of board."""
        before, self.table = self.board, table
        self.board = self._new_board()
        self.past = None
        self._ask_summary()
        if (before.table.kind, before.table.options) != (table.kind, table.options):
            self.best_times = []
            return
        self.board.run = before.run
        if before.table.seats == table.seats:
            self.board.carry_on(before)

    def _new_board(self) -> BoardModel:
        board = model_for(self.table, self._session.move)
        board.can_restart = self.table.seating[-1] == 1 and bool(self.table.seats)
        return board

    def _ask_best_times(self) -> None:
        if self.table.seating[-1] == 1 and not self._session.trouble:
            self._session.send(GetStandings())

    def _ask_summary(self) -> None:
        if self.table.record and not self._session.trouble:
            self._session.send(GetSummary(self.table.code))

    # What can be done

    def answers(self) -> list[Action]:
        return game_actions.answers(self._client, self.table)

    def actions(self) -> list[Action]:
        table, has_begun = self.table, self.table.stage != "waiting"
        lesson = Action(
            "lesson",
            "lesson",
            partial(LessonScreen, self.context, table),
            key="" if table.record else "g",
            group="tool",
            offered=Lesson.fits(table),
            primary=self.suits_lesson,
        )
        has_steps = table.kind.has_turns and has_begun
        steps: Group = "cursor" if table.record else "main"  # a replay does better then
        actions = [
            *self.answers(),
            *(organising.ways_on_from_a_hold(self._client) if table.scene.held else ()),
            *([lesson] if lesson.primary else []),
            *([] if self.past else self._game_actions()),
            Action(
                "earlier",
                "back",
                partial(self._look, -1),
                key=",",
                usage="look at the position a move earlier",
                group=steps,
                offered=has_steps and self.board_in_view.table.moves > 0,
                keeps_place=has_steps,
            ),
            Action(
                "later",
                "on",
                partial(self._look, 1),
                key=".",
                usage="look at the position a move later",
                group=steps,
                offered=bool(self.past),
                keeps_place=has_steps,
            ),
            *self._talk(),
            *(self.board_in_view.view_actions() if has_begun else ()),
            *([] if lesson.primary else [lesson]),
            self._next_address(is_shown=self.is_inviting),
            self._announce(),
            *self._ways_out(),
        ]
        # The first letter of a cell's name starts a move. Chat finds that out from what follows.
        letters = self.board.letters if table.in_play else ""
        return [
            e._replace(key="") if e.key and e.key in letters and e.group != "chat" else e
            for e in actions
        ]

    def gestures(self) -> list[Action]:
        gestures = self.board.gesture_actions()
        if self.past:
            return [each._replace(typed=lambda _: self._let_go()) for each in gestures]
        return gestures

    def commands(self) -> list[Action]:
        accept, offer = self.answers()[0], self.table.question
        # Someone who types the very offer that has just been made agrees with it.
        same = [accept._replace(word=offer.kind)] if offer and offer.kind != "takeback" else []
        return [*same, *super().commands()]

    def _game_actions(self) -> list[Action]:
        context, client, table = self.context, self._client, self.table
        may_move = table.may_move(context.now())
        may_hint = may_move and client.is_local and table.kind.allows_hints(len(table.names))
        again = game_actions.rematch(context, client, table)
        if self.board.can_restart and table.in_play:
            again = Action("rematch", "restart", self._restart, key="r", subject=again.subject)
        hint_refusal = "A hint has to wait for your turn."
        if not (client.is_local and table.kind.allows_hints(len(table.names))):
            hint_refusal = "There are hints only in local games, and none in a race."
        on_board = self.board.actions() if table.stage != "waiting" else []
        return [
            *game_actions.before_the_game(client, table),
            game_actions.claim(client, table),
            again,
            *on_board,
            Action(
                "hint",
                "hint",
                self._hint,
                key="i",
                offered=may_hint,
                usage="suggest a move",
                refusal=hint_refusal,
                ready=may_move,
            ),
            *game_actions.in_the_game(client, table),
            Action(
                "move",
                "type",
                key="t :",
                group="cursor" if self.board.cells else "box",
                offered=table.in_play,
                typed=self._move,
                asks=f"Move ({table.kind.example})",
                usage="MOVE: make a move by typing it",
                refusal=self._why_no_move(),
                ready=may_move,
            ),
            *game_actions.after_the_game(context, client, table),
        ]

    def _why_no_move(self) -> str:
        if not self.table.seats:
            return "You are watching, not playing."
        stages = {"waiting": "The game has not started yet.", "over": "The game is over."}
        return stages.get(self.table.stage, "You are out.")

    def _ways_out(self) -> list[Action]:
        table, quit = self.table, self._quit()
        is_holding = bool(self.past) or self.board.has_half_move
        leave = partial(Follow, tournament=False)
        lobby = Action(
            "lobby",
            "lobby",
            leave,
            key="escape",
            group="back",
            typed=lambda _: leave(),
            usage="list the tables",
        )
        if self._client.is_local or (table.record and self._session.trouble):
            lobby = lobby._replace(offered=False)
            quit = quit._replace(key="q escape")
        if table.in_play and not table.untouched:
            lobby = lobby._replace(run=self._ask_to_leave)
            quit = quit._replace(
                run=self._ask_to_leave, typed=lambda _: stop_hosting(self._client) or Quit()
            )
        if is_holding:
            cancel = Action(
                "cancel",
                "return" if self.past else "let go",
                self._let_go,
                key="escape",
                group="cursor",
            )
            return [cancel, lobby._replace(key=""), quit._replace(key="q")]
        return [lobby, quit]

    def _ask_to_leave(self) -> Menu:
        client, table = self._client, self.table
        self.past = None
        text = "Every move is kept, and you can come back to it."
        if client.is_hosting and client.server.guests():
            text += " You are the host, so if you leave it for later, everyone else has to wait."
        elif table.snapshot.in_tournament and client.tournament:
            text = "The tournament does not wait: your clock runs, and staying away forfeits."
        choices = [
            stay("No, play on"),
            Action("later", "Leave it for later", Quit, key="y", offered=self.context.can_quit),
            Action(
                "to_lobby",
                "Go to the lobby",
                partial(Follow, tournament=False),
                key="o",
                offered=not client.is_local,
            ),
            Action(
                "give_up",
                "Resign",
                lambda: self._session.request(Resign(self.table.round)),
                key="r",
                primary=True,
            ),
        ]
        return Menu(
            "Leave the game?",
            [each for each in choices if each.offered],
            text,
            holds=lambda: self.table.in_play,
        )

    def _let_go(self) -> None:
        if self.past:
            self.past = None
        else:
            self.board.cancel()

    def _move(self, text: str) -> None:
        self._session.move(text)
        self._typed_moves[self._session.pending[-1].number] = text

    def _look(self, by: int) -> Flow[None]:
        """A long game is played through in slices, since a tab shares the referee's loop."""
        table, moves = self.table, self.board_in_view.table.moves + by
        if moves >= table.moves:
            self.past = None
            return
        ends = [n for n, (fact, _) in enumerate(table.facts, 1) if isinstance(fact, str)]
        facts, earlier = table.facts[: [0, *ends][moves]], table.rewound(0, self.context.now())
        for count, (fact, at) in enumerate(facts, 1):
            earlier.hear(fact, at)
            earlier.scene.at = at
            if count % self.context.replay_pace == 0:
                yield from self.context.services.sleep(0)
        if table is self.table:
            self.past = model_for(earlier)
            self.past.carry_on(self.board)

    def _hint(self) -> Flow[None]:
        """The best move that can be found from this client's view."""
        table, board = self.table, self.board
        if table.kind.hint_move:
            self._session.move(table.kind.hint_move)
        view = table.rewound(len(table.facts), self.context.now()).view
        think = partial(table.kind.advise, view, table.seat or 0, timer(HINT_SECONDS))
        move = yield from self.context.services.think(think)
        yield lambda: not self._session.pending
        board.hint(move)

    def _restart(self) -> Flow[None]:
        """Give up a solo game, and wait for the next board."""
        session, table = self._session, self.table
        yield lambda: not session.pending or session.trouble
        if table.in_play and table.untouched:
            return
        if table.in_play:
            session.send(Resign(table.round))
        yield from session.fetch(Offer("rematch"), Snapshot)
