"""Lists to read or choose from: standings, past games, the games in a file, games to continue."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from linkcable.client.model.lobby import PastGames
from linkcable.client.model.standings import follow_standings
from linkcable.client.session.session import Session
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.screens.replay import PlayFrom, ReplayScreen
from linkcable.client.tui.ui import UI, Action, Screen
from linkcable.client.tui.widgets import Picker, Prompt
from linkcable.engine.errors import Illegal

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
        self.extra: list[Action] = []
        self.picker = Picker(lambda index: self.pick and self.pick(index))

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas, "", self.status, "dim")
        inside = body.middle(min(body.width - 2, 110), min(body.height, 40)).box(self.title)
        self.picker.draw(inside, len(self.rows), self.rows.__getitem__)
        if not self.rows:
            inside.centre(inside.height // 2, self._empty)

    def actions(self) -> list[Action]:
        choose = [Action("enter", "choose", lambda: self.key(" "))] if self.pick else []
        leave = [Action("q", "", self.close), *super().actions()]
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

    async def pick(index: int) -> None:
        if record := await past.pick(index):
            await ui.show(ReplayScreen(ui, record))

    screen.rows, screen.pick, screen.extra = past.rows, pick, [Action("/", "find", find)]
    await past.find()
    await ui.show(screen)


async def show_file(ui: UI, name: str, entries: Sequence["Entry"], play: PlayFrom) -> None:
    async def replay(index: int) -> None:
        entry = entries[index]
        if not entry.record:
            raise Illegal(str(entry.error))
        await ui.show(ReplayScreen(ui, entry.record, entry.error or "", play))

    if len(entries) == 1:
        await replay(0)
        return
    screen: ListScreen[None] = ListScreen(ui, name)
    screen.pick = replay
    screen.rows = [
        [str(e.number), e.record.event, " v ".join(e.record.players), e.error or e.record.result]
        if e.record
        else [str(e.error)]
        for e in entries
    ]
    await ui.show(screen)
