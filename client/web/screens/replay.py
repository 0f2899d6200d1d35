"""A recorded game, to step through or to download."""

from functools import partial

from linkcable.client.model.actions import Action
from linkcable.client.model.replay import Replay
from linkcable.client.saving import as_file
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Screen, Window, buttons
from linkcable.engine.record import Record

TERMINAL_ONLY = {"play_on", "review", "change"}
"""The model's actions for which the page has no screen."""


def download(window: Window, record: Record) -> None:
    stem, suffix, text = as_file(record)
    window.events["file"] = stem + suffix, text


class ReplayScreen(Screen):
    def __init__(self, window: Window, record: Record, path: str) -> None:
        super().__init__(window)
        self._replay, self.path = Replay(record), path
        self._board, self.title = board_for(self._replay.board), f"Replay: {self._replay.title}"

    def draw(self, frame: Frame) -> None:
        replay = self._replay
        if replay.advance(frame.now):
            frame.again(frame.now + self.frame_gap)
        self._board = board_for(replay.board, self._board)
        frame.put(
            "screen",
            "table.screen",
            self.title,
            self._board.layout,
            replay.board.table.kind.rules,
            "",
        )
        self._board.draw(frame)
        frame.put("status", "table.status", *replay.status())
        frame.put("actions", "table.actions", buttons(self.actions()))
        frame.put("over", "table.slider", replay.place, len(replay.steps) - 1)

    def actions(self) -> list[Action]:
        replay = self._replay
        own = {"save": partial(download, self.window, replay.record)}
        actions = [
            e._replace(run=own.get(e.id, e.run))
            for e in replay.actions()
            if e.id not in TERMINAL_ONLY
        ]
        return [*actions, Action("seek", "", self._seek, asks="Step")]

    def _seek(self, text: str) -> None:
        if text.isdecimal():
            self._replay.step(int(text) - self._replay.place)
