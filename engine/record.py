"""A whole game as a value: what the journal keeps, a replay shows and a file holds."""

from collections.abc import Iterator

from msgspec import Struct

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Fact, Game, Outcome
from linkcable.engine.options import Value


class Record(Struct, array_like=True):
    game: str
    options: dict[str, Value]
    players: list[str]
    setup: str = ""
    acts: list[Act] = []
    outcome: Outcome | None = None
    date: str = ""
    """YYYY-MM-DD, if known."""
    event: str = ""

    @property
    def result(self) -> str:
        """How the game ended, in words."""
        if not self.outcome:
            return "Unfinished"
        if self.outcome.winner is not None:
            return f"{self.players[self.outcome.winner]} wins: {self.outcome.reason}"
        return f"{'Drawn' if self.outcome.drawn else 'Game over'}: {self.outcome.reason}"

    @property
    def can_review(self) -> bool:
        """A search takes two sides, but each racer's picks can be judged on their own."""
        kind = find_game(self.game)
        return kind.has_review and (len(self.players) == 2 or not kind.has_turns)

    def opening(self) -> Game:
        """The game before its first act."""
        kind = find_game(self.game)
        options = kind.validate_options(self.options)
        if len(self.players) not in kind.seating(options):
            raise Illegal(f"This game of {kind.title} is not for {len(self.players)} players.")
        return kind(options, len(self.players), self.setup)

    def played(self) -> Game:
        """The game after its last act."""
        game = self.opening()
        for act in self.acts:
            game.apply(act)
        return game

    def unveiled(self) -> "Record":
        options = find_game(self.game).unveiled(self.opening().options)
        return Record(self.game, options, self.players, self.setup, self.acts, self.outcome)

    def facts(self) -> Iterator[tuple[Fact, int]]:
        """All that a spectator heard, with the times."""
        game = self.opening()
        yield from game.recap(None)
        for act in self.acts:
            for fact, audience in game.apply(act):
                if audience is None or None in audience:
                    yield fact, act.at
