"""Colony in three guided moves: a seed, an explosion and a chain reaction."""

from linkcable.client.app.ending import Ending
from linkcable.client.app.screen import Services
from linkcable.client.app.study.practice import TurnPractice
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record

START = "A:.,2A,1B/1B,.,./.,.,."
STEPS = (
    ("a1", "c1", "You are Red. A move adds one seed to an empty hex or to one of your own."),
    (
        "a1",
        "c2",
        "A hex explodes when it has as many seeds as neighbours. a1 has two neighbours, so one "
        "more seed will do it.",
    ),
    (
        "b1",
        "",
        "Each neighbour gained a seed and became yours, even Blue's a2. Now b1 is full, and so is "
        "Blue's c1 beside it: one explosion will set off the other.",
    ),
)
"""The move to make, Blue's reply, and what to say first."""


class Lesson(TurnPractice):
    GAME = "colony"
    shows_picks_ahead = False

    def __init__(self, services: Services) -> None:
        record = Record(self.GAME, {"position": START}, ["Red", "Blue"])
        super().__init__(services, "Colony in three moves", record, 0)
        self._step = 0
        self._guide()

    @classmethod
    def fits(cls, table: Replica) -> bool:
        """Whether it teaches this table's game, and can be taken now with nothing lost."""
        pressed = table.in_play and (table.options.get("clock") or table.snapshot.in_tournament)
        return table.kind.name == cls.GAME and not pressed

    def check(self, text: str) -> str:
        if (move := text.strip().lower()) != STEPS[self._step][0]:
            raise Illegal(f"For this lesson, add a seed to {STEPS[self._step][0]}.")
        return move

    def reply(self) -> Flow[None]:
        yield from self.pause()
        if answer := STEPS[self._step][1]:
            self.make(answer)
            self._step += 1
            self._guide()
        else:
            self.text = [("That was a chain reaction. It took Blue's last seed.", "")]
            self.ending = Ending("You win!", "good", "Those are all the rules.")

    def _guide(self) -> None:
        move, _, text = STEPS[self._step]
        self.text = [(text, ""), (f"Add a seed to {move}.", "accent")]
        self.board.hint(move)
