"""Forms as fields and values. A new game's is built from the options that the game declares."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from typing import Generic, TypeVar

from linkcable.client.app.goals import NewGame, Rounds, seat_of
from linkcable.engine.catalog import GAMES, find_game
from linkcable.engine.errors import Refusal, Unreadable
from linkcable.engine.game import LEVEL_NAMES, LEVELS, Game
from linkcable.engine.options import Option, Options, Value, typed
from linkcable.protocol.requests import LONGEST_BREAK, MOST_ROUNDS, USUAL_BREAK, Seating

T = TypeVar("T")

ALONE, COMPUTER, WATCH = "nobody", "the computer", "computer v computer"
FRIEND = "a friend at this keyboard"
PRIVATE = Option("private", "Joined by a code, not from the lobby", False, (False, True))
TOURNAMENT = Option(
    "tournament", "Rounds for everyone who joins, to a champion", False, (False, True)
)
ROUNDS = Option("rounds", "How many", 0, range(MOST_ROUNDS + 1), "to suit the field")
BREAK = Option("break", "Seconds between rounds", USUAL_BREAK, range(LONGEST_BREAK + 1), "0")
YOU_PLAY = Option("you_play", "Or else you only organise", True, (False, True))
MORE = Option("more_options", "Show the options that few people need", False, (False, True))


def label(field: Option) -> str:
    name = field.name.replace("_", " ")
    return name.upper() if name in ("fen", "ascii") else name.capitalize()


def in_words(field: Option, value: Value) -> str:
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

    def unfolded(self) -> list[Option]:
        """The fields to show. A rare one is shown if it has been set, or if all are asked for."""
        fields = self.fields()
        folded = [e for e in fields if e.is_rare and self.value(e) == e.default]
        if self.values.get(MORE.name):
            return [*(e for e in fields if not e.is_rare), MORE, *(e for e in fields if e.is_rare)]
        return [e for e in fields if e not in folded] + [MORE] * bool(folded)

    def value(self, field: Option) -> Value:
        return self.values.get(field.name, field.default)  # type: ignore[no-any-return]

    def text(self, field: Option) -> str:
        return in_words(field, self.value(field))

    def set(self, field: Option, value: Value) -> None:
        self.values[field.name] = field.checked(value)

    def neighbour(self, field: Option, by: int) -> Value:
        """The choice so many places after the present one."""
        place = field.choices.index(value) if (value := self.value(field)) in field.choices else -1
        return field.choices[(place + by) % len(field.choices)]


class NewGameForm(Form[NewGame]):
    def __init__(
        self,
        *,
        local: bool,
        start: NewGame | None = None,
        rival: str = "",
        players: int = 0,
        may_organise: bool = False,
    ) -> None:
        """`rival` makes it a challenge. With `players`, so many are at a table already."""
        self._rival = rival
        self._players = 2 if rival else players
        self._tournament = [TOURNAMENT] if may_organise else []
        self.title = "Play here" if local else "New table"
        self.button = "Play" if local else "Open the table"
        if self._players:
            self.title, self.button = f"Challenge {rival}" if rival else "Another game", "Ask"
        self._local, self._kind = local, find_game(start.game if start else next(iter(GAMES)))
        self.values = dict(start.options) if start else {}
        if start and start.seat is not None:
            self.values["side"] = self._kind.sides[start.seat]

    def set(self, field: Option, value: Value) -> None:
        if field.name == "game":
            self._change_game(find_game(str(value)))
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

    def _change_game(self, kind: type[Game]) -> None:
        """Keep every choice that means the same in the new game, which its size does not."""
        if kind is self._kind:
            return
        differing = {each.name for each in {*self._kind.declared} ^ {*kind.declared}}
        opponents = (COMPUTER, WATCH, FRIEND if kind.sides else ALONE)
        if self.values.get("opponent") not in opponents:
            differing.add("opponent")
        self._kind = kind
        self.values = {n: v for n, v in self.values.items() if n not in (*differing, "side")}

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
        if self._players:
            return fields + [each for each in options if each.name != "players"]
        if not self._local and values.get("tournament"):
            options = [each for each in options if each.name != "players"]
            return [*fields, TOURNAMENT, ROUNDS, BREAK, YOU_PLAY, *options]
        if not self._local:
            side = [
                e._replace(unset=sides[1], choices=("", *sides[2:])) for e in side if kind.sides
            ]
            return [*fields, *self._tournament, *options, *side, PRIVATE]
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
        values = {each.name: self.values.get(each.name, each.default) for each in fields}
        changed = {each.name for each in fields if values[each.name] != each.default} - {*without}
        given = {each.name: values[each.name] for each in kind.declared if each.name in changed}
        if values.get("tournament"):
            seats: Seating = "one" if values["you_play"] else "none"
            return NewGame(
                kind.name, given, seats=seats, tournament=Rounds(values["rounds"], values["break"])
            )
        if self._players:
            return NewGame(kind.name, given, rival=self._rival).for_players(self._players)
        if not self._local:
            seat = seat_of(kind, values.get("players", 2), values.get("side", ""))
            return NewGame(kind.name, given, private=values.get("private", False), seat=seat)
        computers, watch = (
            [values["level"]] if "level" in values else [],
            values["opponent"] == WATCH,
        )
        return NewGame.local(kind.name, given, computers, watch, values.get("side", ""))


def read_game(text: str, *, tournament: bool = False) -> NewGame:
    """A form's worth of choices in one line, such as `mines size=9x9 sudden-death=yes`."""
    game, *settings = text.split() or [""]
    if not all("=" in setting for setting in settings):
        raise Unreadable("Give options as in: new mines size=9x9 sudden-death=yes")
    pairs = (setting.lstrip("-").split("=", 1) for setting in settings)
    texts = {name.replace("-", "_").lower(): value for name, value in pairs}
    rounds = None
    if tournament:
        total, pause = (
            e.checked(e.read(texts.pop(e.name, str(e.default)))) for e in (ROUNDS, BREAK)
        )
        rounds = Rounds(int(total), int(pause))
    return NewGame(game, typed(find_game(game).declared, texts), tournament=rounds)
