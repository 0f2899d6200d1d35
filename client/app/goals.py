"""What someone can come to a server for."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from linkcable.client.profile.seats import SavedSeat
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.game import Game
from linkcable.engine.options import Options
from linkcable.protocol.requests import USUAL_BREAK, Seating


class Rounds(NamedTuple):
    total: int = 0
    """0 leaves it to the size of the field."""
    pause: int = USUAL_BREAK


def seat_of(kind: type[Game], seats: int, side: str) -> int | None:
    sides = [each.lower() for each in kind.sides[:seats]]
    if side and side.lower() not in sides:
        known = f"Choose from {', '.join(sides)}." if sides else "All seats are alike."
        raise Illegal(f"This game of {kind.title} has no side {quoted(side)}. {known}")
    return sides.index(side.lower()) if side else None


@dataclass
class NewGame:
    game: str
    options: Options
    """Those that were asked for. The rest are left to the game."""
    private: bool = False
    seats: Seating = "one"
    computers: list[int] = field(default_factory=list)
    seat: int | None = None
    """The seat that we want, if it matters."""
    rival: str = ""
    """Whom the table is a challenge to."""
    tournament: Rounds | None = None

    def for_players(self, players: int) -> "NewGame":
        """At a table with that many seats, if the game leaves a choice."""
        seats = {e.name: players for e in find_game(self.game).declared if e.name == "players"}
        return replace(self, options=self.options | seats)

    @classmethod
    def local(
        cls, game: str, given: Options, computers: list[int], watch: bool, side: str = ""
    ) -> "NewGame":
        """A game at this terminal: against computers, among them, alone, or at one keyboard.

        Against computers we play `side`, or else the side that moves first.
        """
        kind = find_game(game)
        if watch and len(computers) < 2:
            computers = (computers or [3]) * 2
        wanted = len(computers) + (not watch)
        for option in kind.declared:
            if option.name == "players" and "players" not in given:
                given = given | {"players": max(wanted, int(option.choices[0]))}
        options = kind.choose_options(given)
        seats = kind.seating(options)[-1]
        if wanted > seats:
            raise Illegal(
                f"That makes {wanted} players, and this game of {kind.title} has {seats}."
            )
        seat = seat_of(kind, seats, side)
        if side and (watch or not computers):
            raise Illegal("--side is for a game against the computer: add --computer LEVEL.")
        if computers:
            computers = computers + computers[-1:] * (seats - wanted)
            if watch:
                return cls(kind.name, given, seats="none", computers=computers)
            seat = seat if side else kind.view(options, seats, None).turn
            return cls(kind.name, given, computers=computers, seat=seat or 0)
        if seats > 1 and not kind.sides:
            raise Illegal(
                f"{kind.title} cannot be shared at one keyboard: host it, or add --computer."
            )
        return cls(kind.name, given, seats="all" if seats > 1 else "one")


@dataclass
class HostGoal:
    game: NewGame | None = None
    """None if nothing in particular was asked for."""
    anew: bool = False
    """Whether to leave any unfinished game as it is."""


@dataclass
class JoinGoal:
    watch: bool = False
    table: str | None = None
    wall: bool = False


Goal = NewGame | HostGoal | JoinGoal | SavedSeat
