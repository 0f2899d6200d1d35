"""A tournament as one person sees it: how it stands, what comes next, and what they may do."""

from math import ceil, inf

from linkcable.client.model.board import next_second
from linkcable.client.model.crosstable import by_entrant, is_races, ordinal, podium, points
from linkcable.client.model.wording import Toned, score
from linkcable.client.session.session import Session
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Pairing, Tournament


def title(tournament: Tournament) -> str:
    return f"{find_game(tournament.game).title} tournament"


def seconds_left(session: Session, now: float) -> float | None:
    """Until the next round, while that is being counted down."""
    wait = session.tournament.wait if session.tournament else None
    return None if wait is None else max(0, session.tournament_at + wait / 1000 - now)


def next_change(session: Session, now: float) -> float:
    left = seconds_left(session, now)
    return next_second(1000 * left, now) if left else inf


def progress(session: Session, now: float) -> str:
    """Where the tournament is, for anyone."""
    if not (shown := session.tournament):
        return ""
    played, total, left = len(shown.rounds), shown.total_rounds, seconds_left(session, now)
    if shown.stage == "entry":
        who = "Start" if shown.organiser == session.name else f"{shown.organiser} starts"
        entered = sum(each.status != "removed" for each in shown.entrants)
        return f"{entered} entered. {who} it when everyone is here."
    if shown.stage == "over":
        winners = next((names for _, names, _ in podium(shown)), ()) if played else ()
        verb = "wins" if len(winners) == 1 else "share"
        return (
            f"{' and '.join(winners)} {verb} the tournament." if winners else "It was called off."
        )
    if shown.stage == "round":
        on = sum(pairing.half_points is None for pairing in shown.rounds[-1])
        games = "" if is_races(shown) else f", {on} {'game' if on == 1 else 'games'} still on"
        pause = " A pause follows." if shown.paused and played < total else ""
        return f"Round {played} of {total}{games}.{pause}"
    if left is None:
        return f"Paused before round {played + 1} of {total}."
    when = f"starts in {ceil(left)} s" if left or shown.upcoming else "waits for players"
    return f"Round {played + 1} of {total} {when}."


def own_news(session: Session) -> str:
    """An entrant's place, and their next opponent."""
    shown, me = session.tournament, own_row(session)
    if not shown or me is None:
        return ""
    entrant = shown.entrants[me]
    verb = "share" if sum(each.place == entrant.place for each in shown.entrants) > 1 else "are"
    is_ranked = shown.entrants[0].half_points and entrant.status != "removed"
    place = f"You {verb} {ordinal(entrant.place)} with {points(entrant.half_points)}."
    return f"{place if is_ranked else ''} {_prospect(shown, me)}".strip()


def status(session: Session, now: float) -> Toned:
    over = session.tournament and session.tournament.stage == "over"
    return f"{progress(session, now)} {own_news(session)}".strip(), "good" if over else "accent"


def beside_a_game(visit: Visit, now: float) -> str:
    """What to add to a table's status."""
    session, table = visit.session, visit.session.table
    has_ended = session.tournament and not visit.tournament
    if has_ended and table and table.in_play and table.snapshot.event:
        return " The tournament has ended, so this game earns no points in it."
    idle = table and not table.in_play and (table.snapshot.event or visit.tournament)
    return f" {status(session, now)[0]}" if idle and session.entered_as else ""


def own_row(session: Session) -> int | None:
    names = [each.name for each in session.tournament.entrants] if session.tournament else []
    return names.index(session.entered_as) if session.entered_as in names else None


def rows(tournament: Tournament) -> list[list[str]]:
    """For each entrant: place, name, points, and what they are doing now or next."""
    current = by_entrant(
        tournament.rounds[-1] if tournament.stage == "round" else tournament.upcoming
    )
    table = []
    for index, each in enumerate(tournament.entrants):
        doing: str = "" if each.status == "in" else each.status
        if (pairing := current.get(index)) and not is_races(tournament):
            doing = doing or _game(tournament, pairing, index)
        place = f"{each.place}." if tournament.rounds else ""
        table.append([place, each.name, score(each.half_points) if place else "", doing])
    return table


def playing(tournament: Tournament) -> frozenset[int]:
    """The rows of those whose game is on."""
    pairings = tournament.rounds[-1] if tournament.stage == "round" else []
    return frozenset(by_entrant([each for each in pairings if each.half_points is None]))


def table_of(tournament: Tournament, name: str) -> str:
    """The code of the table at which an entrant is playing, or has just played."""
    row = next((n for n, each in enumerate(tournament.entrants) if each.name == name), -1)
    if not (pairing := by_entrant(tournament.rounds[-1] if tournament.rounds else []).get(row)):
        raise Illegal("They have no game to watch.")
    if not pairing.table:
        raise Illegal("They have a bye.")
    return pairing.table


async def pick(visit: Visit, name: str) -> None:
    """Watch an entrant's game, or go back to our own."""
    assert visit.session.tournament
    code, me = table_of(visit.session.tournament, name), own_row(visit.session)
    mine = by_entrant(visit.session.tournament.rounds[-1]).get(-1 if me is None else me)
    if mine and mine.table == code and mine.half_points is None:
        visit.entry.enter()
    else:
        await visit.watch(code)


def _prospect(shown: Tournament, me: int) -> str:
    if (state := shown.entrants[me].status) == "removed":
        return "You have been removed."
    if shown.stage == "over":
        return ""
    if state == "sitting out":
        return "You sit out."
    if shown.stage == "round":
        if pairing := by_entrant(shown.rounds[-1]).get(me):
            return "You have a bye." if len(pairing.seats) == 1 else ""
        return "You play next round." if len(shown.rounds) < shown.total_rounds else ""
    if (coming := by_entrant(shown.upcoming).get(me)) and not is_races(shown):
        return f"Next: {opponent(shown, coming, me)}."
    return "" if shown.rounds else "You are in."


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
