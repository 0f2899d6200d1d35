"""A recorded game, to step through, to review or to download."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from linkcable.client.goals import NewGame
from linkcable.client.model import wording
from linkcable.client.model.actions import Action
from linkcable.client.model.replay import Replay
from linkcable.client.saving import as_file
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Dialog, Screen, Window, buttons
from linkcable.engine.record import Record

PACE = 250
"""Acts for each drawing. That takes about 5 ms, of the loop that the referee is on."""


def download(window: Window, record: Record) -> None:
    stem, suffix, text = as_file(record)
    window.events["file"] = stem + suffix, text


def ask_level(window: Window, choose: Callable[[int], object]) -> None:
    levels = [
        Action(f"level-{level}", f"{level}: {name}", partial(choose, level))
        for level, name in wording.LEVEL_NAMES.items()
    ]
    window.dialog = Dialog(wording.ASK_LEVEL, levels)


class ReplayScreen(Screen):
    def __init__(self, window: Window, record: Record, path: str, *, review: bool = False) -> None:
        super().__init__(window)
        table = self.session.table
        self._replay = Replay(record, seat=table.viewer if table else None, pace=PACE)
        self._board, self.title = board_for(self._replay.board), f"Replay: {self._replay.title}"
        self.path, self._wants_review, self._is_open = path, review, False

    async def follow(self) -> None:
        await self._replay.run(self.window.reviewer, lambda: self.window.on_change())

    def draw(self, frame: Frame) -> None:
        replay = self._replay
        if self._wants_review and replay.ready:
            self._wants_review = False
            replay.toggle_review()
        if replay.advance(frame.now):
            frame.again(frame.now + self.frame_gap)
        if self._wants_review or not replay.ready:  # the page keeps what it shows until then
            frame.again(frame.now)
            return
        self._board, self._is_open = board_for(replay.board, self._board), True
        rules = replay.board.table.kind.rules
        frame.put("screen", "table.screen", self.title, self._board.layout, rules, "")
        self._board.draw(frame)
        frame.put("status", "table.status", *replay.status())
        kept = ("better", "play_on") if replay.review and replay.review.has_graph else ()
        frame.put("actions", "table.actions", buttons(self.actions(), *kept))
        frame.put("over", "table.slider", replay.place, len(replay.steps) - 1)
        if review := replay.review:
            said = review.title, review.done, tuple(review.tally()), tuple(replay.comments())
            frame.put("log", "study.review", *said, tuple(review.graph()), replay.place)

    def actions(self) -> list[Action]:
        replay = self._replay
        own: dict[str, Callable[[], object]] = {
            "save": partial(download, self.window, replay.record),
            "play_on": lambda: ask_level(self.window, partial(self._play_on, replay.new_game())),
        }
        actions = [each._replace(run=own.get(each.id, each.run)) for each in replay.actions()]
        return [*actions, Action("seek", "", self._seek, asks="Step")] if self._is_open else []

    def _seek(self, text: str) -> None:
        if text.isdecimal():
            self._replay.step(int(text) - self._replay.place)

    async def _play_on(self, start: NewGame | None, level: int) -> None:
        assert start
        game = NewGame.local(start.game, start.options, [level], watch=False)
        await self.visit.open(replace(game, private=True))
