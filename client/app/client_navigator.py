"""The navigator of someone who is connected: it follows their session, and any tournament.

The first screen of its stack is wherever the session is: a table, the tournament or the lobby. That
one changes underneath whatever the person has opened, which only their own game's start closes.
"""

from math import inf

from linkcable.client.app import resuming, tournament, wording
from linkcable.client.app.actions import Action, Follow, Quit, Step
from linkcable.client.app.client import AnyClient
from linkcable.client.app.goals import Goal, JoinGoal
from linkcable.client.app.navigator import INTERRUPTED, Banner, Navigator
from linkcable.client.app.notices import Notice, Notices, Toned
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens import names
from linkcable.client.app.screens.broken import BrokenScreen
from linkcable.client.app.screens.lobby import LobbyScreen
from linkcable.client.app.screens.practice import LessonScreen
from linkcable.client.app.screens.room import challenge_answers, stop_hosting
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.app.screens.tournament import TournamentScreen
from linkcable.client.app.signals import Bell, Unsent
from linkcable.client.app.study.lesson import Lesson
from linkcable.client.flows import Flow
from linkcable.protocol.replies import (
    Ended,
    Erased,
    Event,
    Refused,
    Renamed,
    Reply,
    Said,
    Snapshot,
    Tournament,
)

ANNOUNCED_FOR = 20.0


class ClientNavigator(Navigator):
    def __init__(self, context: Context, client: AnyClient) -> None:
        self.client, self._session = client, client.session
        self._is_watcher = False
        """Whether the person came to watch, and not to play."""
        self._is_wall = False
        self._follows_tournament = client.tournament is not None
        self._tournament_id = client.tournament.id if client.tournament else 0
        self._playing_at = ""
        """The code of the table at which our own game is on."""
        self.announcement: Said | None = None
        self._announced_until = -inf
        self._place: object = None
        self._has_offered_lesson = False
        super().__init__(context, LobbyScreen(context, client))
        self._session.listeners.append(self._hear)
        self._hear(None)

    # What to show

    @property
    def base(self) -> Screen:
        return self._stack[0]

    @property
    def link(self) -> Toned:
        return wording.link(self.client)

    @property
    def notice(self) -> Notice | None:
        """A host may well leave once a game is over, so that is no trouble worth telling."""
        table = self._session.table
        if self._session.trouble and not (table and table.record and not self.client.tournament):
            return Notice(wording.trouble(self._session), "bad")
        return None if self._is_wall else super().notice

    def banner(self) -> Banner | None:
        table, challenges = self._session.table, self._session.room.challenges
        if self._is_wall:
            return None
        if table and table.question:
            if self.top is not self.base and isinstance(self.base, TableScreen):
                return Banner(wording.offer(table, table.question), self.base.answers())
        elif challenges and not self._playing_at:
            first = next(iter(challenges.values()))
            return Banner(wording.challenge(first), challenge_answers(self.client, first))
        if about_names := names.banner(self.client, is_playing=self.is_playing):
            return about_names
        if self.announcement:
            hide = Action(
                "hide",
                "OK",
                self._hide_announcement,
                key="backspace",
                about="nothing",
                usage="dismiss the announcement",
            )
            return Banner(wording.said(self.announcement), [hide])
        return None

    @property
    def is_playing(self) -> bool:
        return bool(self._playing_at)

    @property
    def must_stay_awake(self) -> bool:
        """Whether a screen that locked itself would cost its owner, or the room, something."""
        has_entered = self.client.tournament and tournament.own_row(self.client.room) is not None
        return bool(self._playing_at or self._is_wall or has_entered)

    def go_back(self) -> None:
        """As Esc does in a terminal."""
        if self.dialog:
            self.dismiss()
        elif way := next((e for e in self.actions() if e.group == "back" and e.offered), None):
            self.perform(way.ref)

    def status(self) -> Toned:
        text, tone = self.top.status()
        return f"{text} {self.countdown()}".strip(), tone if text else "accent"

    def countdown(self) -> str:
        """What an entrant must know of the tournament while they look at something else."""
        is_shown = self._is_wall or isinstance(self.top, TournamentScreen)
        return "" if is_shown else tournament.reminder(self.client, self.context.now())

    def next_change(self) -> float:
        announced = self._announced_until if self.announcement else inf
        countdown = tournament.next_change(self._session.room, self.context.now())
        return min(super().next_change(), announced, countdown)

    def tick(self) -> None:
        if self.context.now() >= self._announced_until:
            self.announcement = None
        self._take_notices()
        self._teach_while_waiting()
        super().tick()

    # Going places

    def arrive(self, goal: Goal) -> Flow[None]:
        """Go to what the person came for. A front end takes this step, or runs it beforehand."""
        self._is_watcher = isinstance(goal, JoinGoal) and goal.watch and not goal.table
        self._is_wall = isinstance(goal, JoinGoal) and goal.wall
        self._place = None
        try:
            yield from resuming.arrive(self.client, goal)
        finally:
            self._follow_session()
            self._take_notices()

    def follow(self, *, to_tournament: bool) -> Flow[None]:
        """Leave any table, for the tournament or else for the lobby."""
        self._follows_tournament = to_tournament
        self._is_wall = False
        yield from self.client.browse()
        self._place = None
        self._follow_session()
        self.close_above(self.base)

    def interrupt(self) -> None:
        """A host with guests is asked first, but only once."""
        question = stop_hosting(self.client, INTERRUPTED)
        self.take(question if question and not self.find("stop") else Quit(INTERRUPTED))

    def _carry_out(self, step: Step, typed: Unsent | None = None) -> None:
        if isinstance(step, Follow):
            is_wanted = step.tournament or (self._follows_tournament and bool(self._session.table))
            step = self.follow(to_tournament=is_wanted)
        super()._carry_out(step, typed)

    # Following the session

    def _hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Tournament) and reply.id != self._tournament_id:
            self._tournament_id = reply.id
            self._follows_tournament = reply.stage != "over"
        elif isinstance(reply, Snapshot) and (reply.in_tournament or not self.client.tournament):
            self._follows_tournament = reply.in_tournament
        for screen in [*self._stack]:
            with self.guard(screen=screen):
                screen.hear(reply)
        if isinstance(reply, Snapshot) and isinstance(self.base, BrokenScreen):
            self._place = None
        self._follow_session()
        self._tell_of(reply)
        self.progress()

    def _follow_session(self) -> None:
        table = self._session.table
        follows = self._follows_tournament and self._session.room.tournament is not None
        place = "wall" if self._is_wall else (table.code, bool(table.seats)) if table else follows
        playing_at = table.code if table and table.in_play else ""
        has_begun = playing_at not in ("", self._playing_at)
        self._playing_at = playing_at
        if place != self._place:
            self._place = place
            if self.is_busy:  # the person asked to come here
                self.close_above(self.base)
            with self.guard(screen=self.base):
                self._replace_base(self._screen_here(follows))
        if table and has_begun:
            if table.snapshot.in_tournament or self.top is not self.base:
                self.context.signals.append(Bell())
            self.close_above(self.base)

    def _teach_while_waiting(self) -> None:
        """Not a host, whose screen must show the address."""
        base = self.base
        is_idle = self.top is base and not (self.is_busy or self.dialog)
        if self._has_offered_lesson or self.client.is_hosting or not is_idle:
            return
        at_table = isinstance(base, TableScreen) and base.is_inviting and base.suits_lesson
        if at_table or (isinstance(base, TournamentScreen) and base.suits_lesson):
            self._has_offered_lesson = True
            if self.context.is_first_time(Lesson.GAME):
                self.take(LessonScreen(self.context))

    def _screen_here(self, follows_tournament: bool) -> Screen:
        context, client = self.context, self.client
        if self._is_wall:
            from linkcable.client.app.screens.wall import WallScreen

            return WallScreen(context, client)
        if self._session.table:
            return TableScreen(context, client)
        if follows_tournament:
            return TournamentScreen(context, client)
        return LobbyScreen(context, client, is_watcher=self._is_watcher)

    def _replace_base(self, screen: Screen) -> None:
        self._stack.insert(0, screen)
        self._remove(self._stack[1])

    def _close_broken(self, screen: Screen) -> None:
        """The session stays where it is, and so keeps its seat."""
        if screen is self.base:
            self._replace_base(BrokenScreen(self.context, self.client, self._try_again))
        else:
            super()._close_broken(screen)

    def _try_again(self) -> None:
        self._place = None
        self._follow_session()

    def _tell_of(self, reply: Reply | None) -> None:
        table, now = self._session.table, self.context.now()
        self._take_notices()
        match reply:
            case Said(name, text, announced=True) if not name:
                self._notices.add(Notice(text), now)
            case Said(announced=True):
                self.announcement = reply
                self._announced_until = now + ANNOUNCED_FOR
            case Erased(name) if self.announcement and self.announcement.name == name:
                self.announcement = None
            case Renamed(_, new, is_merge) if new == self._session.name:
                self._notices = Notices()  # one of them may say that the name is taken
                self._notices.add(Notice(f"You are {new}{' again' if is_merge else ' now'}."), now)
                if is_merge and not (self.is_busy or self._is_wall):
                    self.take(self._take_up_own_place())
            case Refused("move", code=code) if code == "stale" or (table and table.record):
                pass  # a repeat did nothing, and the result explains a move that came too late
            case Refused(_, reason) if reply is not self._session.answers.latest:
                self.tell(Notice(reason, "bad"))
            case Event() | Ended() if table and (table.kind.has_turns or table.record):
                self._notices.drop_refusal(now)

    def _take_up_own_place(self) -> Flow[None]:
        """The name that we have been given may have an entry, or a seat that waits for us."""
        table = self._session.table
        if self.client.tournament:
            self.client.entry.arrive(to_play=False, stay=self.is_playing)
        elif not (table and (table.in_play or (table.seats and table.stage == "waiting"))):
            yield from resuming.return_to_own_game(self.client)

    def _take_notices(self) -> None:
        notices = self._session.room.notices
        while notices:
            self.tell(Notice(notices.popleft()))

    def _hide_announcement(self) -> None:
        self.announcement = None
