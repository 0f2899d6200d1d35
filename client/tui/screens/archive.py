"""Lists to read or choose from: standings, past games, the games in a file, games to continue."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from linkcable.client.model.actions import Study
from linkcable.client.model.book import Book
from linkcable.client.model.lobby import PastGames
from linkcable.client.model.standings import follow_standings
from linkcable.client.session.session import Session
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.client.tui.widgets import Picker, Prompt

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry

T = TypeVar("T")


class ListScreen(Screen[T]):
    def __init__(self, ui: UI, title: str, empty: str = "") -> None:
        super().__init__(ui)
        self.title, self._empty = title, empty
        self.status = ""
        self.rows: Sequence[Sequence[str]] = []
        self.pick: Callable[[int], object] | None = None
        self.extra: list[Binding] = []
        self.picker = Picker(lambda index: self.pick and self.pick(index))

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "", self.status, "dim")
        inside = body.middle(min(body.width - 2, 110), min(body.height, 40)).box(self.title)
        self.picker.draw(inside, len(self.rows), self.rows.__getitem__)
        if not self.rows:
            inside.centre(inside.height // 2, self._empty)

    def bindings(self) -> list[Binding]:
        choose = [Binding("enter", "choose", lambda: self.key(" "))] if self.pick else []
        leave = [Binding("q", "", self.close), *super().bindings()]
        return [*(choose if self.rows else ()), *self.extra, *leave]

    def key(self, key: str) -> object:
        return self.picker.key(key, len(self.rows))


async def show_standings(ui: UI, session: Session) -> None:
    screen: ListScreen[None] = ListScreen(ui, "Standings")

    def show(rows: Sequence[Sequence[str]]) -> None:
        screen.rows = rows
        ui.refresh()

    async with background() as nursery:
        nursery.start_soon(follow_standings, session, show)
        await ui.show(screen)


async def show_history(ui: UI, session: Session) -> None:
    screen: ListScreen[None] = ListScreen(ui, "Past games", PastGames.EMPTY)
    past = PastGames(session)

    async def find() -> None:
        if (text := await ui.show(Prompt(ui, past.FIND, past.search))) is not None:
            await past.find(text)

    async def pick(index: int) -> Study | None:
        return Study(record) if (record := await past.pick(index)) else None

    screen.rows, screen.pick, screen.extra = past.rows, pick, [Binding("/", "find", find)]
    await past.find()
    await ui.show(screen)


async def show_book(
    ui: UI, name: str, book: Book, pick: Callable[["Entry"], object] | None = None
) -> "Entry | None":
    """Without `pick`, a choice closes the list and is its result."""
    screen: ListScreen[Entry] = ListScreen(ui, name, book.EMPTY)

    def search(text: str) -> None:
        book.find(text)
        screen.rows, screen.status, screen.picker.index = book.rows(), book.status(), 0

    async def find() -> None:
        if (text := await ui.show(Prompt(ui, book.FIND, book.search))) is not None:
            search(text)

    screen.pick = lambda index: (pick or screen.close)(book.found[index])
    screen.extra = [Binding("/", "find", find)]
    search("")
    return await ui.show(screen)
