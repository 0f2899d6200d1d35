"""The tournament: how to join it, its standings between games, and at last its podium."""

from functools import partial

from linkcable.client.app import crosstable, tournament
from linkcable.client.app.actions import (
    Action,
    Follow,
)
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, ListScreen, Row
from linkcable.client.app.screens import organising
from linkcable.client.app.screens.practice import LessonScreen
from linkcable.client.app.screens.room import RoomScreen
from linkcable.client.app.study.lesson import Lesson
from linkcable.client.app.tournament import EntrantRow
from linkcable.protocol.replies import Tournament


class TournamentScreen(RoomScreen):
    name = "tournament"

    @property
    def tournament(self) -> Tournament:
        assert self._client.room.tournament
        return self._client.room.tournament

    @property
    def title(self) -> str:  # type: ignore[override]
        return tournament.title(self.tournament)

    def status(self) -> Toned:
        tone = tournament.status(self._client, self.context.now())[1]
        return f"{self.progress()} {self.own_news()}".strip(), tone

    @property
    def welcome(self) -> str:
        return "Whoever joins is entered" if self.tournament.enters_all else "Anyone may enter"

    @property
    def suits_lesson(self) -> bool:
        """Whether an entrant who does not know the game should be taught it now."""
        event, me = self.tournament, tournament.own_row(self._client.room)
        is_waiting = me is not None and me not in tournament.playing(event)
        is_guest = not self._client.may("run_rounds")
        return event.game == Lesson.GAME and event.stage != "over" and is_waiting and is_guest

    def progress(self) -> str:
        return tournament.progress(self._client, self.context.now())

    def own_news(self) -> str:
        is_outside = self.tournament.stage != "over" and not self._entrant
        return "You are not entered." if is_outside else tournament.own_news(self._client.room)

    def entrants(self) -> list[EntrantRow]:
        return tournament.rows(self.tournament, self._entrant)

    def crosstable(self) -> list[Row]:
        return crosstable.compact(self.tournament, self._entrant)

    @property
    def _entrant(self) -> str:
        """Our name in the table, if we are in it."""
        row = tournament.own_row(self._client.room)
        return "" if row is None else self.tournament.entrants[row].name

    def actions(self) -> list[Action]:
        context, client, event = self.context, self._client, self.tournament
        running = organising.organiser_actions(client, event)
        return [
            *(each for each in running if each.primary),
            *organising.entrant_actions(context, client, event),
            Action(
                "lesson",
                "lesson",
                partial(LessonScreen, context),
                key="i",
                group="tool",
                offered=event.game == Lesson.GAME and event.stage != "over",
                primary=self.suits_lesson,
                usage="learn the game in three moves",
            ),
            Action(
                "crosstable",
                "crosstable",
                partial(CrosstableScreen, context, self),
                key="tab",
                group="cursor",
                offered=bool(event.rounds),
            ),
            *(each for each in running if not each.primary),
            *self._talk(),
            self._next_address(is_shown=event.stage == "entry"),
            self._announce(),
            Action("lobby", "lobby", partial(Follow, tournament=False), key="escape", group="back"),
            self._quit(),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        """Watch an entrant's game. The way back to our own is among the screen's actions."""
        names = [each.name for each in self.tournament.entrants]
        pairing = subject in names and tournament.pairing_of(self.tournament, names.index(subject))
        if not (pairing and pairing.table):
            return []
        if tournament.own_row(self._client.room) in pairing.seats and pairing.half_points is None:
            return []
        return [
            Action(
                "watch",
                "watch",
                partial(self._client.watch, pairing.table),
                key="enter",
                subject=subject,
            )
        ]


class CrosstableScreen(ListScreen):
    name, title = "crosstable", "Crosstable"

    def __init__(self, context: Context, of: TournamentScreen) -> None:
        super().__init__(context)
        self._of = of
        self.rows = of.crosstable()

    def tick(self, now: float) -> None:
        self.rows = self._of.crosstable()

    def status(self) -> Toned:
        return crosstable.legend(self._of.tournament), "dim"
