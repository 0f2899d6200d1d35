"""What the script and a tab say to each other, as JSON."""

from typing import Annotated

from msgspec import Meta, Struct

from linkcable.client.web.forecast import Forecast
from linkcable.client.web.frame import Part

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Text = Annotated[str, Meta(max_length=2000)]


class Input(Struct, array_like=True):
    """Something that a person did. The script sends it again until it is acknowledged."""

    number: Annotated[int, Meta(ge=1, lt=2**40)]
    action: Text
    """An `Action.ref`, or "go" to the address in `text`, "dismiss", "retreat" or "leave"."""
    text: Text | None
    seen: tuple[Text, Text]
    """The screen and the position that the page was showing."""


class Beat(Struct):
    """The script's answer to a probe. It also sends one when the page is hidden or shown."""

    probe: Count
    hidden: bool


class Memo(Struct, array_like=True):
    """A half-made move or a mode, which the page keeps for a host that has been restarted."""

    screen: Text = ""
    values: Annotated[list[Count], Meta(max_length=32)] = []


class Greeting(Struct):
    """The script's first message on each link."""

    secret: Annotated[str, Meta(min_length=16, max_length=128)]
    name: Text
    password: Text
    path: Text
    loaded: bool
    """Whether the page has only just been loaded, so that `path` is where its user asked to go."""
    terminal: Annotated[int, Meta(ge=0, lt=1000)] | None = None
    memo: Memo | None = None
    hidden: bool = False


class Update(Struct, omit_defaults=True):
    """Whatever has changed."""

    parts: dict[str, Part | dict[int, str]] = {}
    """HTML, by the id of the element that holds it: all of it, or the pieces that changed."""
    probe: int | None = None
    """To be answered at once, which shows that the page is alive and how slow its link is."""
    forecast: Forecast | None = None
    picked: int | None = None
    catches_back: bool | None = None
    """Whether Back must do what Esc does, as in a game, which it must not leave unasked."""
    awake: bool | None = None
    """Whether to keep the screen from locking."""
    title: str | None = None
    path: str | None = None
    seen: tuple[str, str] | None = None
    done: int | None = None
    """The last input whose effect is safe with the referee."""
    memo: Memo | None = None
    floor: int | None = None
    """The next input's number must be above this."""
    terminal: int | None = None
    bell: bool = False
    file: tuple[str, str] | None = None
    """A name and a text, to download."""
    unsent: list[tuple[str, str]] = []
    """Texts that came to nothing, each after the `ref` of the box that it goes back into."""
    forget: bool = False
    """The script must connect again with no name."""
    final: bool = False
    """The script must not connect again until its user asks."""
