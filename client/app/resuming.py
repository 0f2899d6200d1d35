"""Arriving at a server: the one place that decides between an unfinished game and a new one."""

from contextlib import suppress

from linkcable.client.app.client import AnyClient
from linkcable.client.app.goals import Goal, HostGoal, JoinGoal, NewGame
from linkcable.client.flows import Flow
from linkcable.client.profile.seats import SavedSeat
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.replies import Listing, Tournament
from linkcable.protocol.requests import WatchAll


def arrive(client: AnyClient, goal: Goal) -> Flow[None]:
    """Go to what was asked for, or to a seat that is still ours, or else to the lobby."""
    client.entry.set_out()
    try:
        yield from _go_to(client, goal)
    finally:
        if not isinstance(goal, JoinGoal):
            client.entry.arrive(to_play=isinstance(goal, SavedSeat), stay=True)
        elif not goal.wall:
            client.entry.arrive(to_play=not goal.watch)


def return_to_own_game(client: AnyClient) -> Flow[None]:
    """Go to a seat that is still ours, or else to the lobby."""
    yield from client.browse()
    yield from _resume(client, JoinGoal())


def choices(client: AnyClient, *, watch: bool) -> list[Listing]:
    """The tables in the lobby that someone who came to watch, or to play, might want."""
    tables = list(client.room.lobby.values())
    if watch:
        return [each for each in tables if each.stage != "over"] or tables
    return [each for each in tables if each.has_room]


def _go_to(client: AnyClient, goal: Goal) -> Flow[None]:
    if isinstance(goal, NewGame):
        yield from client.open(goal)
        return
    yield from client.browse()  # which also tells us our seats
    if isinstance(goal, SavedSeat):
        if not (yield from client.come_back(goal)):
            raise Illegal("That game is no longer there.", "no_seat")
    elif isinstance(goal, JoinGoal) and goal.wall:
        client.session.send(WatchAll())
    elif isinstance(goal, JoinGoal) and goal.table:
        yield from (client.watch if goal.watch else client.sit)(goal.table)
    elif not (yield from _resume(client, goal)):
        yield from _start_anew(client, goal)


def _resume(client: AnyClient, goal: HostGoal | JoinGoal) -> Flow[bool]:
    if client.tournament and _resume_tournament(client, goal, client.tournament):
        return True
    waiting = choices(client, watch=False)
    for seat in client.my_seats():
        try:
            if _is_wanted(goal, seat, waiting) and (yield from client.come_back(seat)):
                table = client.session.table
                if table and table.stage == "waiting":
                    return True
                if table and table.stage == "playing":
                    client.room.notices.append(
                        "This is your unfinished game. The lobby has new ones."
                    )
                    return True
                if isinstance(goal, JoinGoal) and not waiting:
                    return True  # to see how it ended
                yield from client.browse()
        except Illegal as refusal:
            client.room.notices.append(str(refusal))
    return False


def _resume_tournament(
    client: AnyClient, goal: HostGoal | JoinGoal, tournament: Tournament
) -> bool:
    if isinstance(goal, HostGoal):
        wanted, notices = goal.game, client.room.notices
        if wanted and not wanted.tournament and (wanted.game != tournament.game or wanted.private):
            notices.append("A tournament here is unfinished. The lobby leads to it.")
            return False
        notices.append("This is your unfinished tournament. End it to start another.")
    return True


def _start_anew(client: AnyClient, goal: HostGoal | JoinGoal) -> Flow[None]:
    if isinstance(goal, HostGoal):
        if goal.game:
            yield from client.open(goal.game)
    elif len(tables := choices(client, watch=goal.watch)) == 1:
        with suppress(Illegal):  # someone else was quicker
            yield from (client.watch if goal.watch else client.sit)(tables[0].table)


def _is_wanted(goal: HostGoal | JoinGoal, seat: SavedSeat, waiting: list[Listing]) -> bool:
    """Whether an unfinished game is what someone came for. `waiting` has the tables with room."""
    if isinstance(goal, JoinGoal):
        others = (table for table in waiting if table.table != seat.table)
        moved_on = any(name in table.players for table in others for name in seat.players)
        return not (goal.watch or moved_on or _is_practice(seat))
    if not (wanted := goal.game):
        return not (goal.anew or _is_practice(seat))
    with suppress(Refusal):
        return (
            wanted.game == seat.game
            and not wanted.tournament
            and find_game(seat.game).validate_options(seat.options | wanted.options) == seat.options
            and (seat.private or not wanted.private)
            and sorted(wanted.computers) in ([], sorted(seat.computers.values()))
            and (bool(wanted.options) or not _is_practice(seat))
        )
    return False


def _is_practice(seat: SavedSeat) -> bool:
    """A game that was played on from a review. The lobby still lists it."""
    is_set = bool(seat.options.get(find_game(seat.game).position_option))
    return is_set and seat.private and bool(seat.computers)
