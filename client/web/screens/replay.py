"""A recorded game, to step through, to review or to download."""

from linkcable.client.model.actions import Action, Study
from linkcable.client.model.replay import Replay
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Screen, Window, buttons

PACE = 250
"""Acts for each drawing. That takes about 5 ms, of the loop that the referee is on."""


class ReplayScreen(Screen):
    def __init__(self, window: Window, study: Study, path: str) -> None:
        super().__init__(window)
        self._replay = Replay(study.record, seat=study.seat, pace=PACE)
        self._board, self.title = board_for(self._replay.board), f"Replay: {self._replay.title}"
        self.path, self._wants_review, self._is_open = path, study.review, False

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
        seek = Action("seek", "", self._seek, asks="Step")
        return [*self._replay.actions(), seek] if self._is_open else []

    def _seek(self, text: str) -> None:
        if text.isdecimal():
            self._replay.step(int(text) - self._replay.place)
