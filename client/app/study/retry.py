"""A board of Minesweeper over again, alone. Its mines have been seen, so it counts for nothing."""

from msgspec.structs import replace

from linkcable.client.app.ending import ending_of
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Services
from linkcable.client.app.study.practice import Practice
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.record import Record

MOST_MOVES = 5000
NO_TIME = "No best time, since the board had been seen."


class Retry(Practice):
    GAME = Minesweeper.name

    def __init__(self, services: Services, played: Record, name: str) -> None:
        self.record = record = Record(self.GAME, _alone(played), [name], _final_layout(played))
        self._game = record.opening()
        start = Replica.before(record).snapshot
        scene = replace(start.scene, paused=False)
        start = replace(start, seats=[0], scene=scene, facts=self._game.recap(0))
        table = Replica(start, services.now(), trusted=True)
        super().__init__(services, f"{table.title}, again", table)
        if not record.options["no_guess"]:
            self.move(record.setup.split()[0])  # or a mine under another first pick would move

    def move(self, text: str) -> None:
        game, now = self._game, self.services.now()
        if len(self.record.acts) >= MOST_MOVES:
            raise Illegal(f"You have made {MOST_MOVES} moves, which is the limit.", "limit")
        act = Act("move", 0, game.parse_move(0, text), self.table.at(now))
        for fact, audience in game.apply(act):
            if audience is None or 0 in audience:
                self.table.hear(fact, act.at)
        self.board.heard(now)
        self.record.acts.append(act)
        if game.outcome:
            self.record.outcome = replace(game.outcome, times=())
            self.table.end(self.record)
            ending = ending_of(self.table)
            self.ending = ending and ending._replace(details=(NO_TIME,) * (ending.tone == "good"))

    def status(self, now: float) -> Toned:
        text, tone = super().status(now)
        return f"{text} {self.board.status(now)}".strip() if self.ending else text, tone


def _alone(played: Record) -> dict[str, bool | int | str]:
    options = Minesweeper.validate_options(played.options)
    return {name: options[name] for name in ("size", "mines", "no_guess")} | {"players": 1}


def _final_layout(played: Record) -> str:
    """Its safe cell is the first pick. A mine that was under that stays where it went."""
    game = played.opening()
    assert isinstance(game, Minesweeper)
    safe = game.spare
    for act in [] if game.options["no_guess"] else played.acts:
        game.apply(act)
        if game.sweepers[0].lane.opened:
            safe = game.grid.find(act.text)
            break
    return " ".join(map(game.grid.name, [safe, *sorted(game.mines)]))
