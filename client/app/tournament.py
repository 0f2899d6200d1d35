"""A tournament as one person sees it: how it stands, what comes next, and what they may do."""

from math import ceil, inf
from typing import NamedTuple

from linkcable.client.app.boards.board import next_second
from linkcable.client.app.client import AnyClient
from linkcable.client.app.crosstable import by_entrant, is_races, ordinal, podium, points
from linkcable.client.app.notices import Toned
from linkcable.client.app.wording import listed, score
from linkcable.client.session.room import KnownRoom
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import Pairing, Tournament

STATUSES = {"in": "", "away": "asleep", "sitting out": "sitting out", "removed": "removed"}


class EntrantRow(NamedTuple):
    place: str
    name: str
    points: str
    doing: str = ""
    """What they are doing now, or will next."""
    leads: bool = False
    is_own: bool = False
    is_playing: bool = False


def title(tournament: Tournament) -> str:
    return f"{find_game(tournament.game).title} tournament"


def seconds_left(room: KnownRoom, now: float) -> float | None:
    """Until the next round, while that is being counted down."""
    wait = room.tournament.wait if room.tournament else None
    return None if wait is None else max(0, room.tournament_at + wait / 1000 - now)


def next_change(room: KnownRoom, now: float) -> float:
    left = seconds_left(room, now)
    return next_second(1000 * left, now) if left else inf


def progress(client: AnyClient, now: float) -> str:
    """Where the tournament is, and whom it is waiting for, for anyone."""
    if not (tournament := client.room.tournament):
        return ""
    return f"{_stage(client, tournament, now)} {absentees(tournament)}".strip()


def absentees(tournament: Tournament) -> str:
    """Those whom an interruption has cut off or, before a round, those who are asleep."""
    if tournament.awaited:
        names = [tournament.entrants[number].name for number in tournament.awaited]
        return f"Not back since the host was interrupted: {listed(names)}."
    asleep = [each.name for each in tournament.entrants if each.status == "away"]
    if not asleep or tournament.stage == "round":
        return ""
    return f"{listed(asleep)} {'is' if len(asleep) == 1 else 'are'} asleep."


def field_size(tournament: Tournament) -> int:
    return sum(each.status in ("in", "away") for each in tournament.entrants)


def _stage(client: AnyClient, tournament: Tournament, now: float) -> str:
    played, total = len(tournament.rounds), tournament.total_rounds
    if tournament.stage == "entry":
        runner = tournament.stand_in or tournament.organiser
        who = "Start" if client.may("run_rounds") else f"{runner} starts"
        return f"{field_size(tournament)} entered. {who} it when everyone is here."
    if tournament.stage == "over":
        if not (steps := podium(tournament)):
            return "It ended with no winner." if played else "It was called off."
        winners = list(steps[0][1])
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share'} the tournament."
    if tournament.stage == "round":
        on = sum(pairing.half_points is None for pairing in tournament.rounds[-1])
        games = "" if is_races(tournament) else f", {on} {'game' if on == 1 else 'games'} still on"
        pause = " A pause follows." if tournament.paused and played < total else ""
        return f"Round {played} of {total}{games}.{pause}"
    if (left := seconds_left(client.room, now)) is None:
        why = ": it needs two players who are in" if field_size(tournament) < 2 else ""
        return f"Paused before round {played + 1} of {total}{why}."
    return f"Round {played + 1} of {total} starts in {ceil(left)} s."


def own_news(room: KnownRoom) -> str:
    """An entrant's place, and their next opponent."""
    tournament, me = room.tournament, own_row(room)
    if not tournament or me is None:
        return ""
    entrant = tournament.entrants[me]
    verb = (
        "share" if sum(each.place == entrant.place for each in tournament.entrants) > 1 else "are"
    )
    is_ranked = tournament.entrants[0].half_points and entrant.status != "removed"
    place = f"You {verb} {ordinal(entrant.place)} with {points(entrant.half_points)}."
    prospect = _prospect(tournament, me)
    if me in playing(tournament) and entrant.status != "removed" and not tournament.awaited:
        prospect = "Your game is on. If you stay away from it, you forfeit."
    return f"{place if is_ranked else ''} {prospect}".strip()


def status(client: AnyClient, now: float) -> Toned:
    room = client.room
    over = room.tournament and room.tournament.stage == "over"
    return f"{progress(client, now)} {own_news(room)}".strip(), "good" if over else "accent"


def reminder(client: AnyClient, now: float) -> str:
    """What an entrant is told of the tournament on any other screen."""
    room, table = client.room, client.session.table
    if table and table.snapshot.in_tournament and table.stage == "playing" and table.seats:
        ended = "The tournament has ended, so this game earns no points in it."
        return "" if client.tournament else ended
    is_of_interest = client.tournament or (table and table.snapshot.in_tournament)
    return status(client, now)[0] if is_of_interest and own_row(room) is not None else ""


def own_row(room: KnownRoom) -> int | None:
    names = [each.name for each in room.tournament.entrants] if room.tournament else []
    name = room.entered_as or room.own_name
    return names.index(name) if name in names else None


def rows(tournament: Tournament, own_name: str = "") -> list[EntrantRow]:
    is_on, at_boards = tournament.stage == "round", playing(tournament)
    current = by_entrant(tournament.rounds[-1] if is_on else tournament.upcoming)
    table = []
    for index, each in enumerate(tournament.entrants):
        doing = STATUSES[each.status]
        if (pairing := current.get(index)) and not is_races(tournament):
            doing = ", ".join(filter(None, (doing, _game(tournament, pairing, index))))
        row = EntrantRow(
            place=f"{each.place}." if tournament.rounds else "",
            name=each.name,
            points=score(each.half_points) if tournament.rounds else "",
            doing=doing,
            leads=each.place == 1 and each.half_points > 0 and each.status != "removed",
            is_own=each.name == own_name,
            is_playing=index in at_boards,
        )
        table.append(row)
    return table


def playing(tournament: Tournament) -> frozenset[int]:
    """The rows of those whose game is on."""
    pairings = tournament.rounds[-1] if tournament.stage == "round" else []
    return frozenset(by_entrant([each for each in pairings if each.half_points is None]))


def pairing_of(tournament: Tournament, entrant: int) -> Pairing | None:
    """An entrant's part in the latest round."""
    return by_entrant(tournament.rounds[-1] if tournament.rounds else []).get(entrant)


def _prospect(tournament: Tournament, me: int) -> str:
    if (state := tournament.entrants[me].status) == "removed":
        return "You have been removed."
    if tournament.stage == "over":
        return ""
    if state == "sitting out":
        forfeited = tournament.entrants[me].forfeited
        return "You sit out, since you forfeited without moving." if forfeited else "You sit out."
    if tournament.stage == "round":
        if pairing := by_entrant(tournament.rounds[-1]).get(me):
            return "You have a bye." if len(pairing.seats) == 1 else ""
        return "You play next round." if len(tournament.rounds) < tournament.total_rounds else ""
    if (coming := by_entrant(tournament.upcoming).get(me)) and not is_races(tournament):
        return f"Next: {opponent(tournament, coming, me)}."
    return "" if tournament.rounds else "You are in."


def opponent(tournament: Tournament, pairing: Pairing, entrant: int) -> str:
    others = [tournament.entrants[seat].name for seat in pairing.seats if seat != entrant]
    return others[0] if others else "a bye"


def _game(tournament: Tournament, pairing: Pairing, entrant: int) -> str:
    if len(pairing.seats) == 1:
        return "bye" if tournament.stage == "round" else "next: a bye"
    if pairing.half_points is None:
        verb = "playing" if tournament.stage == "round" else "next:"
    else:
        verb = ("lost to", "drew with", "beat")[min(pairing.earned(entrant), 2)]
    return f"{verb} {opponent(tournament, pairing, entrant)}"
