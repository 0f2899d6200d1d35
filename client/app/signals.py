"""What a navigator asks of its front end, apart from drawing. Each is asked once."""

from typing import NamedTuple

from linkcable.client.app.goals import NewGame
from linkcable.client.app.notices import Notice
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes


class Bell:
    """A long wait has ended."""


class Save(NamedTuple):
    record: Record
    notes: Notes | None = None


class PlayHere(NamedTuple):
    """Run a local game, which needs a referee of its own, and then come back."""

    game: NewGame


class Unsent(NamedTuple):
    """A text came to nothing, and goes back into the box of the action that it was typed for."""

    ref: str
    text: str


Signal = Bell | Save | PlayHere | Unsent | Notice
"""A notice is one too, for a front end that prints it rather than draws it."""
