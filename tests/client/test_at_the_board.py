"""Premoves, drags, ballots and sides in Checkers, and Colony from a set position."""

from random import Random

import pytest

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.client.app.study.practice import TurnPractice
from linkcable.client.services import TrioServices
from linkcable.engine.checkers.ballots import ballots_by_fen
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.colony.game import Colony
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record


class ByHand(TurnPractice):
    check, reply = str, None


@pytest.mark.parametrize(
    ("premove", "reply", "played"),
    [((22, 18), "9-13", ["22-18"]), ((22, 18), "9-14", ["22-18"]), ((22, 15), "9-13", [])],
)
async def test_a_premove_is_played_only_if_it_is_legal_by_then(premove, reply, played):
    white = ByHand(TrioServices(None), "", Record("checkers", {}, ["A", "B"]), 1)
    for square in premove:
        white.board.pick(CELL_OF[square])
    assert white.board.status(0) == "Premove: {} to {}".format(*premove)
    assert white.board.squares(0)[0] == white.board.pieces
    white.make(reply)
    assert ([move for move, _ in white.table.facts], white.board.path) == ([reply, *played], ())


def test_a_host_takes_white_in_a_ballot_and_the_rematch_repeats_it(host, terminal):
    ann, address = host("checkers --ballot --side white")
    bob = terminal(f"join {address} --name bob")
    ann.expect("(?s)○ +ann.*Your move")
    ballot = ann.expect(r"ballot \S+ \S+ \S+")[0]
    ann.press("q r")
    bob.expect("bob wins")
    bob.press("r")
    ann.expect("wants a rematch")
    ann.press("y")
    bob.expect(f"(?s){ballot}.*○ +bob.*Your move")


def test_a_premove_answers_over_the_link(host, terminal):
    black, address = host("checkers")
    white = terminal(f"join {address}")
    white.expect("ann to move")
    white.press("space left up space")
    white.expect("Premove: 22 to 17")
    black.type("11-15\r")
    black.expect("22-17. Your move")


def test_a_piece_is_dragged_on_a_flipped_board(terminal):
    both = terminal("play checkers")
    x, y = both.find(" 15 ")
    both.press("f")
    both.until(lambda: both.find(" 15 ") != (x, y))
    x, y = both.find(" 15 ")
    both.type(f"\x1b[<0;{x + 9};{y}M\x1b[<0;{x + 3};{y + 1}m")
    both.expect("11-15. White to move")


def test_a_ballot_counts_in_the_standings_and_adds_no_option_to_a_table():
    options = Checkers.draw_lots(Checkers.choose_options({"ballot": True}), Random(1))
    assert options.keys() == {"clock", "optional_capture", "fen", "play_on"}
    assert options["fen"] in ballots_by_fen() and len(ballots_by_fen()) == 157
    assert not Checkers.is_set_position(options)
    [entry] = read_records('[Ballot "9-13 21-17 5-9"]\n1. 9-13 *')
    assert entry.notes.tags == {"Ballot": "9-13 21-17 5-9"}


@pytest.mark.parametrize("seed", range(10))
def test_colony_goes_on_from_any_position_as_it_would_have(seed):
    rng, game, acts = Random(seed), Colony(Colony.validate_options({"size": 3})), []
    assert game.options.keys() == {"size", "players", "clock"}
    for ply in range(100):
        if ply == seed % 5:
            start = Colony.choose_options(game.as_start())
        if game.outcome:
            break
        acts.append(Act("move", game.turn, rng.choice(game.moves())))
        game.apply(acts[-1])
    record = Record("colony", start, ["A", "B"], acts=acts[seed % 5 :], outcome=game.outcome)
    [entry] = read_records(write_record(record))
    assert (entry.game.position, entry.game.outcome) == (game.position, game.outcome)
    assert Colony.is_set_position(entry.record.options)


@pytest.mark.parametrize("text", ["A:", "C:.,./.,.", "A:2A,./1B,.", "A:1A,./.,.", "A:.,./."])
def test_a_colony_position_that_cannot_be_is_refused(text):
    with pytest.raises(Refusal, match="position"):
        Colony.validate_options({"position": text})
