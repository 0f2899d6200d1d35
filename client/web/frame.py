"""A drawing of the page, as parts that can be sent one by one."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from math import inf

from jinja2 import Environment, PackageLoader, StrictUndefined

from linkcable.client.web.forecast import Forecast
from linkcable.engine.text import in_reading_order


def _finalize(value: object) -> object:
    """A template gives a value through `| e` if it must stay as it is, as in an attribute."""
    return in_reading_order(value) if type(value) is str else value


TEMPLATES = Environment(
    loader=PackageLoader("linkcable.client.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
)
RENDERINGS_KEPT = 256
NO_FORECAST = Forecast()

Part = str | tuple[str, ...]
"""HTML. Of a tuple's pieces, such as a board's cells, only those that change are sent again."""


@cache
def macro(name: str) -> Callable[..., str]:
    """`template.macro`. Its results are kept, so tabs that show the same thing render it once."""
    template, _, member = name.partition(".")
    render = getattr(TEMPLATES.get_template(f"{template}.html").module, member)
    return lru_cache(RENDERINGS_KEPT)(lambda *values: str(render(*values)))


class Frame:
    """A part's HTML may hold slots for other parts: elements with an id and `data-part`."""

    def __init__(self, now: float) -> None:
        self.now, self.due = now, inf
        self.parts: dict[str, Part] = {}
        self.forecast = NO_FORECAST
        self.picked = 0
        """The forecast's state that is drawn."""

    def put(self, slot: str, name: str, *values: Hashable) -> None:
        self.parts[slot] = macro(name)(*values)

    def again(self, when: float) -> None:
        """Ask to be drawn again by then."""
        self.due = min(self.due, when)
