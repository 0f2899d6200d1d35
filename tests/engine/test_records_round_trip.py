"""What is saved is read back as the same game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Outcome
from linkcable.engine.options import Option
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import suffix, write_record
from linkcable.engine.text import printable
from linkcable.engine.turns import TurnGame
from tests.random_games import random_records


def read_back(*records):
    entries = list(read_records("".join(map(write_record, records))))
    assert [entry.error for entry in entries] == [None] * len(records)
    return [entry.record for entry in entries]


def played(game, options, players, *acts):
    record = Record(game, GAMES[game].validate_options(options), players, acts=list(acts))
    return replace(record, outcome=record.played().outcome)


@pytest.mark.parametrize(
    ("game", "endings"),
    [
        ("checkers", ["resigned", "out of time", "left the", "agreement", "has no", "three times"]),
        ("colony", ["resigned", "out of time", "left the", "last colony"]),
        ("mines", ["resigned", "cleared", "went off", "everyone else left", "most cells"]),
    ],
)
def test_random_games_are_read_back_equal(game, endings):
    records = list(random_records(1, 150, game))
    assert read_back(*records) == records
    reasons = " ".join(each.outcome.reason if each.outcome else "unfinished" for each in records)
    assert [ending for ending in [*endings, "unfinished"] if ending not in reasons] == []


SAMPLES = list(random_records(2, 6))
names = st.text(st.sampled_from("\"\\[]{}()%;*'“” é1-0") | st.characters(), min_size=1)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), names.map(printable).filter(bool))
def test_any_name_is_read_back(record, name):
    record = replace(record, players=[name] * len(record.players), event=name)
    assert read_back(record) == [record]


def test_checkers_is_written_as_pdn():
    record = played(
        "checkers",
        {"clock": "5+3"},
        ['Ann "Ace"', "Bob"],
        Act("move", 0, "11-15", 0),
        Act("move", 1, "22-18", 2500),
        Act("move", 0, "15x22", 4001),
        Act("retire", 1, "resigned", 60_000),
    )
    assert suffix(record) == ".pdn"
    assert write_record(replace(record, date="2024-02-29")) == (
        '[Date "2024.02.29"]\n[Black "Ann \\"Ace\\""]\n[White "Bob"]\n[Result "1-0"]\n'
        '[Termination "White resigned"]\n[GameType "21"]\n[TimeControl "300+3"]\n\n'
        "1. 11-15 22-18 {@2.5} 2. 15x22 {@4.001} {@60 White: resigned} *\n"
    )


def test_white_may_start_from_a_set_position():
    moves = [Act("move", 1, "32-28"), Act("move", 0, "1-5"), Act("move", 1, "28-24")]
    text = write_record(played("checkers", {"fen": "W:W32:B1"}, ["Ann", "Bob"], *moves))
    assert text.endswith('[FEN "W:W32:B1"]\n\n1. 32-28 1-5 2. 28-24 *\n')


def test_a_result_that_no_act_explains_is_kept():
    record = played("colony", {"players": 3}, ["Ann", "Bob", "Cy"], Act("move", 0, "a1"))
    records = [
        replace(record, outcome=Outcome("adjudicated", seat, termination="recorded"))
        for seat in (2, None)
    ]
    assert suffix(record) == ".txt"
    assert read_back(*records) == records


class Nim(TurnGame):
    name, title, sides = "nim", "Nim", ("First", "Second")
    declared = (Option("heap_size", "", 5), Option("last_wins", "", True))

    def __init__(self, options, seats, setup=""):
        super().__init__(options, seats)
        self.heap = options["heap_size"]

    def moves(self):
        return ["take (1)", "take (2)"][: self.heap]

    def read(self, text):
        if text not in self.moves():
            raise Illegal("Take one or two.")
        return text

    def make(self, move):
        self.heap -= int(move[-2])
        self.outcome = None if self.heap else Outcome("took the last", self.turn)
        self.turn = 1 - self.turn

    def __str__(self):
        return f"heap\n{self.heap}"


def test_a_fourth_game_needs_only_to_be_registered(monkeypatch):
    monkeypatch.setitem(GAMES, "nim", Nim)
    moves = [Act("move", 0, "take (2)", 5), Act("move", 1, "take (1)", 9)]
    record = played("nim", {"heap_size": 3, "last_wins": False}, ["Ann", "Bob"], *moves)
    assert read_back(record) == [record]
    assert dialect_of(Nim).position(record.played()) == "heap/0"
