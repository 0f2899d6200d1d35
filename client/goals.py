"""What someone can come to a venue for."""

from dataclasses import dataclass, field

from linkcable.client.profile import SavedSeat
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.options import Options
from linkcable.protocol.requests import Seating


@dataclass
class NewGame:
    game: str
    options: Options
    private: bool = False
    seats: Seating = "one"
    computers: list[int] = field(default_factory=list)
    seat: int = 0
    """How many of the computers sit down before we do."""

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
        options = kind.validate_options(given)
        seats = kind.seating(options)[-1]
        if wanted > seats:
            raise Illegal(
                f"That makes {wanted} players, and this game of {kind.title} has {seats}."
            )
        sides = [each.lower() for each in kind.sides[:seats]]
        if side and side.lower() not in sides:
            known = f"Choose from {', '.join(sides)}." if sides else "All seats are alike."
            raise Illegal(f"This game of {kind.title} has no side {quoted(side)}. {known}")
        if side and (watch or not computers):
            raise Illegal("--side is for a game against the computer: add --computer LEVEL.")
        if computers:
            computers = computers + computers[-1:] * (seats - wanted)
            if watch:
                return cls(kind.name, options, False, "none", computers)
            seat = sides.index(side.lower()) if side else kind.view(options, seats, None).turn
            return cls(kind.name, options, False, "one", computers, seat or 0)
        if seats > 1 and not kind.sides:
            raise Illegal(
                f"{kind.title} cannot be shared at one keyboard: host it, or add --computer."
            )
        return cls(kind.name, options, seats="all" if seats > 1 else "one")

    def continues(self, ticket: SavedSeat) -> bool:
        """Whether an unfinished game has all that is asked for here."""
        return (
            (ticket.game, ticket.options) == (self.game, self.options)
            and (ticket.private or not self.private)
            and sorted(self.computers) in ([], sorted(ticket.computers.values()))
        )


@dataclass
class Join:
    watch: bool = False
    table: str | None = None


Goal = NewGame | Join | SavedSeat | None
"""What someone came for. None is the lobby."""
