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
from linkcable.client.app.client import AnyClient
from linkcable.client.app.forms import NewGameForm
from linkcable.client.app.goals import NewGame
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.signals import PlayHere, Save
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
            "a mistake ? and an inaccuracy ?!."
        )

    @property
    def is_ready(self) -> bool:
        """A long record is worked through in slices, and cannot be shown until then."""
        return self.replay.ready and not self._wants_review

    def status(self) -> Toned:
        return self.replay.status()

    def tick(self, now: float) -> None:
        replay = self.replay
        if self._wants_review and replay.ready:
            self._wants_review = False
            replay.toggle_review()
        replay.advance(now)
        replay.board.tick(now)
        self._was_ready |= self.is_ready
        while replay.unfilled:
            self.flows.append(replay.unfilled.pop().fill(self.context.services))

    def next_change(self, now: float) -> float:
        if not self.is_ready:
            return now
        return (
            now + PLAYBACK_FRAME if self.replay.is_running else self.replay.board.next_change(now)
        )

    def actions(self) -> list[Action]:
        replay = self.replay
        if not self._was_ready:
            return [back("close")]
        has_graph = bool(replay.review and replay.review.has_graph)
        can_play = replay.practice_game() is not None
        return [
            *replay.actions(),
            Action(
                "play_on",
                "play from here",
                self._play_on,
                key="p",
                offered=can_play,
                keeps_place=has_graph,
                word="play",
            ),
            Action(
                "save", "save", partial(Save, replay.record, replay.notes), key="s", group="tool"
            ),
            *replay.view_actions(),
            back("close"),
        ]

    def commands(self) -> list[Action]:
        comments = "\n".join(text for text, _ in self.replay.comments())
        return [
            Action("seek", "go to a move", typed=self._seek, usage="NUMBER: go to that move"),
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
        self.replay.step(int(text) - self.replay.place)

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
