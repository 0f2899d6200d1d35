"""A recorded game, to step through, to review, to save or to play on from."""

from dataclasses import replace
from functools import partial

from linkcable.client.app.actions import (
    Action,
    Close,
    Menu,
    Step,
    ask_level,
    back,
    stay,
)
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.client import AnyClient
from linkcable.client.app.forms import NewGameForm
from linkcable.client.app.goals import NewGame
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.screens.practice import retry_action
from linkcable.client.app.signals import PlayHere, Save
from linkcable.client.app.study.idea import Idea
from linkcable.client.app.study.replay import Replay
from linkcable.client.flows import Flow
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.record import Record

PLAYBACK_FRAME = 0.05


class ReplayScreen(Screen):
    name = "replay"

    def __init__(
        self,
        context: Context,
        replay: Replay,
        client: AnyClient | None = None,
        *,
        review: bool = False,
    ) -> None:
        super().__init__(context)
        self.replay, self._client = replay, client
        self.title = f"Replay: {replay.title}"
        self.number = 0
        """Its number among the past games, if it was opened from those."""
        self.idea: Idea | None = None
        """While the person is trying moves of their own."""
        self._wants_review = review
        self._was_ready = False
        self.tick(context.now())

    @classmethod
    def of(
        cls,
        context: Context,
        client: AnyClient,
        record: Record,
        seat: int | None = None,
        *,
        review: bool = False,
    ) -> "ReplayScreen":
        replay = Replay(context.now, record, seat=seat, pace=context.replay_pace)
        return cls(context, replay, client, review=review)

    @property
    def help(self) -> str:  # type: ignore[override]
        review = self.replay.review
        if not (review and review.has_graph):
            return self.replay.board.table.kind.rules
        return (
            f"The graph is high where {self.replay.record.players[0]} was ahead. A blunder is ??, "
            "a mistake ? and an inaccuracy ?!. Make a move on the board to try an idea."
        )

    @property
    def is_ready(self) -> bool:
        """A long record is worked through in slices, and cannot be shown until then."""
        return self.replay.ready and not self._wants_review

    @property
    def board(self) -> BoardModel:
        return self.idea.board if self.idea else self.replay.board

    @property
    def position(self) -> str:
        return self.board.position(self.context.now()) if self._may_try else ""

    def status(self) -> Toned:
        return self.idea.status() if self.idea else self.replay.status()

    def comments(self) -> list[Toned]:
        return self.idea.comments() if self.idea else self.replay.comments()

    def before_input(self) -> None:
        if self.idea:
            self.idea.board.animation.skip()

    def tick(self, now: float) -> None:
        replay = self.replay
        if self._wants_review and replay.ready:
            self._wants_review = False
            replay.toggle_review()
        replay.advance(now)
        replay.board.tick(now)
        self._let_pieces_move()
        self._was_ready |= self.is_ready
        while replay.unfilled:
            self.flows.append(replay.unfilled.pop().fill(self.context.services))

    def next_change(self, now: float) -> float:
        if not self.is_ready:
            return now
        return now + PLAYBACK_FRAME if self.replay.is_running else self.board.next_change(now)

    def actions(self) -> list[Action]:
        replay = self.replay
        if not self._was_ready:
            return [back("close")]
        if self.idea:
            return self._idea_actions(self.idea)
        review, has_graph = replay.review, self._may_try
        has_mistakes = bool(review and review.done and review.mistakes(replay.seat))
        can_play = replay.practice_game() is not None
        return [
            *replay.actions(),
            Action(
                "drill",
                "retry mistakes",
                self._retry_mistakes,
                key="r",
                offered=has_mistakes,
                primary=has_mistakes,
                keeps_place=has_graph,
                word="retry",
                usage="find a better move for each mistake",
            ),
            self.board.typing(self._try)._replace(
                label="try a move",
                run=self._begin_idea,
                offered=has_graph,
                usage="MOVE: try a move of your own, and hear the computer's verdict",
            ),
            Action(
                "play_on",
                "play from here",
                self._play_on,
                key="p",
                offered=can_play,
                keeps_place=has_graph,
                word="play",
                usage="play on against the computer",
            ),
            Action(
                "save", "save", partial(Save, replay.record, replay.notes), key="s", group="tool"
            ),
            retry_action(self.context, replay.record, replay.seat),
            *replay.view_actions(),
            back("close"),
        ]

    def gestures(self) -> list[Action]:
        return self.board.gesture_actions() if self.board.table.in_play else []

    def commands(self) -> list[Action]:
        comments = "\n".join(text for text, _ in self.comments())
        return [
            Action(
                "seek", "go on", typed=self._seek, usage="NUMBER: go so many turns into the game"
            ),
            Action(
                "comment",
                "read the comment",
                partial(Menu, "Comment", [stay("Back")], comments),
                offered=bool(comments),
            ),
        ]

    def _seek(self, text: str) -> None:
        if not (text.isdecimal() and len(text) < 9):
            raise Unreadable(f"{quoted(text)} is not a move's number.")
        self._end_idea()
        self.replay.step(int(text) - self.replay.place)

    # Learning from the game

    @property
    def _may_try(self) -> bool:
        return bool(self.replay.review and self.replay.review.has_graph)

    def _let_pieces_move(self) -> None:
        """A move on a review's own board begins an idea."""
        board = self.replay.board
        board.table.seats = [0, 1] if self._may_try and board.view.turn is not None else []
        board.play, board.has_cursor = self._try, False

    def _begin_idea(self) -> None:
        self.replay.board.cancel()
        self.idea = Idea(self.context.services, self.replay.record, self.replay.board)
        self.flows.append(self.idea.judge())

    def _try(self, move: str) -> None:
        if not self.idea:
            self._begin_idea()
        assert self.idea
        self.idea.play(move)

    def _end_idea(self) -> None:
        if self.idea:
            self.idea.is_open = False
        self.idea = None

    def _idea_actions(self, idea: Idea) -> list[Action]:
        board = idea.board
        leave = board.cancel if board.has_half_move else self._end_idea
        return [
            *board.actions(),
            board.typing(idea.play),
            Action(
                "undo", "undo", idea.undo, key="u ,", offered=bool(idea.tried), keeps_place=True
            ),
            *board.view_actions(),
            Action("end_try", "back to the game", self._end_idea, primary=True, word="game"),
            Action("back", "back to the game", leave, key="escape q", group="back"),
        ]

    def _retry_mistakes(self) -> Screen:
        from linkcable.client.app.screens.problem import ProblemScreen
        from linkcable.client.app.study.mistakes import as_problems

        replay = self.replay
        assert replay.review
        problems = as_problems(replay.record, replay.review.mistakes(replay.seat))
        return ProblemScreen(self.context, problems, problems.entries[0], ReplayScreen)

    def _play_on(self) -> Step:
        """At a host the game gets a private table there, so that a round can still call us away."""
        start, client = self.replay.practice_game(), self._client
        assert start
        if client and not (client.is_local and self.context.can_nest):
            return ask_level(partial(_practise, client, start))
        return FormScreen(self.context, NewGameForm(local=True, start=start), self._play_here)

    def _play_here(self, game: NewGame) -> Step:
        self.context.signals.append(PlayHere(game))
        return Close()


def _practise(client: AnyClient, start: NewGame, level: int) -> Flow[None]:
    side = find_game(start.game).sides[start.seat or 0]
    game = NewGame.local(start.game, start.options, [level], watch=False, side=side)
    return client.open(replace(game, private=True))
