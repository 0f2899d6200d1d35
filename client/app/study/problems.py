"""A set of problems to train on, and one try at one of them."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from linkcable.client.app.ending import Ending
from linkcable.client.app.screen import Services
from linkcable.client.app.study.practice import TurnPractice
from linkcable.client.app.study.replay import Replay
from linkcable.client.flows import Flow
from linkcable.engine.catalog import find_game
from linkcable.engine.records.reader import Entry


def key_of(entry: Entry) -> str:
    """What a problem is remembered by: its position, whichever file has it."""
    record = entry.record
    return str(record.options[find_game(record.game).position_option]) if record else ""


class Attempt(TurnPractice):
    on_solved: Callable[[], object]

    @abstractmethod
    def solution(self) -> Flow[Replay]: ...

    def end(self, solved: bool, why: str) -> None:
        self.ending = Ending("Solved", "good", why) if solved else Ending("Not solved", "bad", why)
        if solved:
            self.on_solved()


@dataclass
class Problems:
    entries: Sequence[Entry]
    attempt: Callable[[Services, Entry], Attempt]
    solved: set[str] = field(default_factory=set)
    remember: Callable[[str], object] = lambda key: None
    """Called with the key of each problem that is solved."""

    def is_solved(self, entry: Entry) -> bool:
        return key_of(entry) in self.solved

    def first_unsolved(self) -> Entry:
        return next((each for each in self.entries if not self.is_solved(each)), self.entries[0])

    def after(self, entry: Entry) -> Entry:
        return self.entries[(self.entries.index(entry) + 1) % len(self.entries)]
