"""Forms as fields and values. A new game's is built from the options that the game declares."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from typing import Generic, TypeVar

from linkcable.client.goals import NewGame, Rounds, seat_of
from linkcable.client.model.wording import LEVEL_NAMES
from linkcable.engine.catalog import GAMES, find_game
from linkcable.engine.errors import Refusal
from linkcable.engine.game import LEVELS
from linkcable.engine.options import Option, Options, Value
from linkcable.protocol.requests import LONGEST_BREAK, MOST_ROUNDS, USUAL_BREAK, Seating

T = TypeVar("T")

ALONE, COMPUTER, WATCH = "nobody", "the computer", "computer v computer"
FRIEND = "a friend at this keyboard"
PRIVATE = Option("private", "Joined by a code, not from the lobby", False, (False, True))
TOURNAMENT = Option(
    "tournament", "Rounds for everyone who joins, to a champion", False, (False, True)
)
TOURNAMENT_FIELDS = (
    Option("rounds", "How many", 0, range(MOST_ROUNDS + 1), "to suit the field"),
    Option("break", "Seconds between rounds", USUAL_BREAK, range(LONGEST_BREAK + 1), "0"),
    Option("you_play", "Or else you only organise", True, (False, True)),
)


def label(field: Option) -> str:
    name = field.name.replace("_", " ")
    return name.upper() if name in ("fen", "ascii") else name.capitalize()


def shown_as(field: Option, value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or field.unset)


def takes_digits(field: Option) -> bool:
    """Whether a value can be typed as well as chosen."""
    return bool(field.choices) and str(field.choices[-1])[0].isdigit()


class Form(ABC, Generic[T]):
    title: str
    button: str
    values: Options

    @abstractmethod
    def fields(self) -> list[Option]: ...

    @abstractmethod
    def submit(self) -> T:
        """The form's result, or a Refusal."""

    def value(self, field: Option) -> Value:
        return self.values.get(field.name, field.default)  # type: ignore[no-any-return]

    def shown(self, field: Option) -> str:
        return shown_as(field, self.value(field))

    def set(self, field: Option, value: Value) -> None:
        self.values[field.name] = field.checked(value)

    def step(self, field: Option, by: int) -> None:
        place = field.choices.index(value) if (value := self.value(field)) in field.choices else -1
        self.set(field, field.choices[(place + by) % len(field.choices)])


class NewGameForm(Form[NewGame]):
    def __init__(
        self, *, local: bool, start: NewGame | None = None, rival: str = "", only_game: bool = False
    ) -> None:
        """`rival` makes it a challenge. With `only_game`, the table is there already."""
        self._rival, self._only_game = rival, only_game
        self.title = "Play here" if local else "New table"
        self.button = "Play" if local else "Open the table"
        if rival or only_game:
            self.title, self.button = f"Challenge {rival}" if rival else "Another game", "Ask"
        self._local, self._kind = local, find_game(start.game if start else next(iter(GAMES)))
        self.values = dict(start.options) if start else {}

    def set(self, field: Option, value: Value) -> None:
        if field.name == "game":  # "size" means something else in each game
            kept = {e.name for e in (TOURNAMENT, *TOURNAMENT_FIELDS)} & self.values.keys()
            self._kind = find_game(str(value))
            self.values = {name: self.values[name] for name in kept}
        else:
            super().set(field, value)
        if field.name == TOURNAMENT.name:
            self.button = f"Open the {'tournament' if value else 'table'}"

    def fields(self) -> list[Option]:
        """Where the game works a default out from the other options, that is the one shown."""
        fields = self._declared()
        for index, field in enumerate(fields):
            if not field.default and (usual := self._usual(field.name)):
                choices = [each for each in field.choices if each]
                fields[index] = field._replace(default=usual, choices=choices, unset=str(usual))
        return fields

    def submit(self) -> NewGame:
        game = self._new_game()
        self._options(game)
        return game

    def _options(self, game: NewGame) -> Options:
        kind = self._kind
        return (kind.tournament_options if game.tournament else kind.choose_options)(game.options)

    def _usual(self, name: str) -> Value | None:
        """If the other options cannot go together, the value for this many players."""
        for without in ({name}, self.values.keys() - {"players"}):
            with suppress(Refusal):
                return self._options(self._new_game(without)).get(name)
        return None

    def _declared(self) -> list[Option]:
        kind, values, titles = self._kind, self.values, [game.title for game in GAMES.values()]
        fields = [Option("game", kind.rules.partition(". ")[0] + ".", kind.title, titles)]
        rivals = (COMPUTER, FRIEND, WATCH) if kind.sides else (ALONE, COMPUTER, WATCH)
        opponent = values.get("opponent", rivals[0]) if self._local else None
        alone = opponent == ALONE or values.get("players") == 1
        options = [each for each in kind.declared if each.choices or each.default == ""]
        options = [each for each in options if each.solo in (None, alone)]
        sides = ("", *kind.sides[: values.get("players", 2)])
        side = [Option("side", "The side that you play", "", sides, "first to move")]
        if self._rival or self._only_game:
            return fields + [each for each in options if each.name != "players" or not self._rival]
        if not self._local and values.get("tournament"):
            options = [each for each in options if each.name != "players"]
            return [*fields, TOURNAMENT, *TOURNAMENT_FIELDS, *options]
        if not self._local:
            side = [each._replace(unset=kind.sides[0]) for each in side if kind.sides]
            return [*fields, TOURNAMENT, *options, *side, PRIVATE]
        fields.append(Option("opponent", "Who you play against", rivals[0], rivals))
        if opponent in (COMPUTER, WATCH):
            level = LEVEL_NAMES[values.get("level", 2)]
            fields.append(Option("level", f"The computer's play: {level}", 2, LEVELS))
        if kind.sides and opponent == COMPUTER:
            fields += side
        options = [each for each in options if each.name != "players" or opponent != ALONE]
        return fields + [e._replace(default=2) if e.name == "players" else e for e in options]

    def _new_game(self, without: Collection[str] = ()) -> NewGame:
        fields, kind = self._declared(), self._kind
        shown = {each.name: self.values.get(each.name, each.default) for each in fields}
        changed = {each.name for each in fields if shown[each.name] != each.default} - {*without}
        given = {each.name: shown[each.name] for each in kind.declared if each.name in changed}
        if shown.get("tournament"):
            seats: Seating = "one" if shown["you_play"] else "none"
            return NewGame(
                kind.name, given, seats=seats, tournament=Rounds(shown["rounds"], shown["break"])
            )
        if self._rival:
            return NewGame(kind.name, given).against(self._rival)
        if not self._local:
            seat = seat_of(kind, shown.get("players", 2), shown.get("side", ""))
            return NewGame(kind.name, given, shown.get("private", False), seat=seat)
        computers, watch = [shown["level"]] if "level" in shown else [], shown["opponent"] == WATCH
        return NewGame.local(kind.name, given, computers, watch, shown.get("side", ""))
