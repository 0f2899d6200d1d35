"""A game's options, declared once for the command line, the new-table form and the referee."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from linkcable.engine.errors import Illegal, Unreadable, quoted

Value = bool | int | str
Options = dict[str, Any]
"""Values by option name, each of the same type as its option's default."""


class Option(NamedTuple):
    name: str
    help: str
    default: Value
    choices: Sequence[Value] = ()
    """What a form steps through. A range is also the limit; other choices are suggestions."""
    unset: str = "none"
    """What a form calls a value of 0 or an empty string."""

    def checked(self, value: Value) -> Value:
        if type(value) is not type(self.default):
            kind = {bool: "true or false", int: "a whole number", str: "text"}[type(self.default)]
            raise Unreadable(f"The option {self.name} must be {kind}.")
        if isinstance(self.choices, range) and value not in self.choices:
            raise Illegal(f"Choose {self.name} from {self.choices[0]} to {self.choices[-1]}.")
        return value


def completed(declared: Sequence[Option], given: Mapping[str, Value]) -> Options:
    """Every declared option: as given, or else its default."""
    options = {each.name: each.checked(given.get(each.name, each.default)) for each in declared}
    for name in given.keys() - options.keys():
        raise Unreadable(f"This game has no option {quoted(name)}. It has {', '.join(options)}.")
    return options
