"""A game's options, declared once for the command line, the new-table form and the referee."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from linkcable.engine.errors import Illegal, Unreadable, quoted

Value = bool | int | str
Options = dict[str, Any]
"""Values by option name, each of the same type as its option's default."""

_SWITCH = dict.fromkeys(("on", "yes", "y", "true", "1"), True)
_SWITCH |= dict.fromkeys(("off", "no", "n", "false", "0"), False)


class Option(NamedTuple):
    name: str
    help: str
    default: Value
    choices: Sequence[Value] = ()
    """What a form steps through. A range is also the limit; other choices are suggestions."""
    unset: str = "none"
    """What a form calls a value of 0 or an empty string."""
    solo: bool | None = None
    """True if it matters only when playing alone, and False if only in company."""
    kept: Literal["always", "if set", "never"] = "always"
    """Whether a table's options have it. An earlier client refuses a table with a new option."""
    is_rare: bool = False
    """Whether a form folds it away."""

    def read(self, text: str) -> Value:
        """A value as typed on the command line, in a form, to the plain client or in a file."""
        word = text.strip().lower()
        if isinstance(self.default, bool):
            if word not in _SWITCH:
                raise Unreadable(f"The option {self.name} takes on or off, not {quoted(text)}.")
            return _SWITCH[word]
        if isinstance(self.default, int):
            if not word.isdecimal() or len(word) > 9:
                raise Unreadable(
                    f"The option {self.name} takes a whole number, not {quoted(text)}."
                )
            return int(word)
        return text.strip()

    def checked(self, value: Value) -> Value:
        if type(value) is not type(self.default):
            kind = {bool: "true or false", int: "a whole number", str: "text"}[type(self.default)]
            raise Unreadable(f"The option {self.name} must be {kind}.")
        if isinstance(self.choices, range) and value not in self.choices:
            raise Illegal(f"Choose {self.name} from {self.choices[0]} to {self.choices[-1]}.")
        return value


def typed(declared: Sequence[Option], texts: Mapping[str, str]) -> Options:
    """Options from their texts. An unknown one is left for `completed` to refuse."""
    known = {each.name: each for each in declared}
    return {name: known[name].read(text) if name in known else text for name, text in texts.items()}


def completed(declared: Sequence[Option], given: Mapping[str, Value]) -> Options:
    """Every declared option: as given, or else its default."""
    options = {each.name: each.checked(given.get(each.name, each.default)) for each in declared}
    for name in given.keys() - options.keys():
        raise Unreadable(f"This game has no option {quoted(name)}. It has {', '.join(options)}.")
    rare = {each.name for each in declared if each.kept != "always"}
    return {name: value for name, value in options.items() if value or name not in rare}
