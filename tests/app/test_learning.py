"""Learning from one's own games: ideas in a review, mistakes as problems, and a board again."""

import pytest

from linkcable.client.app.boards.checkers import CELL_OF
from tests.app.test_endings import mines_of


@pytest.fixture(autouse=True)
def thorough(world):
    world.thoroughness = 500


@pytest.fixture
def reviewer(world, table):
    """White has thrown away a win, which 22-18 would have kept."""
    black, white = table("checkers fen=W:W22:B10")
    white.perform("move", "22-17")
    black.perform("move", "10-15")
    white.press("resign", "yes", "review")
    world.wait(2)
    return white


def test_a_move_on_the_reviews_board_is_judged_and_can_be_taken_back(world, reviewer):
    for square in (22, 17):
        reviewer.perform("tap", str(CELL_OF[square]))
    assert "thinking" in reviewer.terminal()
    world.wait(1)
    assert "Better was 22-18" in reviewer.html()
    reviewer.press("undo").type(*"22-18", "enter")
    world.wait(1)
    assert reviewer.screen.comments()[0] == ("22-18: No move was better.", "")
    reviewer.perform("move", "10-14")
    assert reviewer.screen.status()[0] == "Your idea. White to move."
    reviewer.type("escape")
    assert reviewer.screen.status()[0] == "The start."
    assert len(reviewer.screen.replay.record.acts) == 3


def test_an_illegal_idea_is_refused_and_a_finished_one_is_named(world, reviewer):
    reviewer.perform("move", "22-26")
    assert reviewer.notice and not reviewer.screen.idea.tried
    for move in ("22-18", "10-14", "18x9"):
        reviewer.perform("move", move)
    assert "wins: Black has no pieces left" in reviewer.screen.status()[0]
    reviewer.perform("tap", str(CELL_OF[9])).press("undo")
    assert reviewer.screen.idea.tried == ["22-18", "10-14"]


def test_a_mistake_becomes_a_problem(world, reviewer):
    review = reviewer.screen
    reviewer.press("drill")
    assert "White played 22-17 here" in reviewer.html()
    reviewer.perform("move", "22-17")
    assert reviewer.screen.status() == ("Not solved. 22-17 is the mistake again.", "bad")
    reviewer.press("solution")
    assert "22-18" in reviewer.screen.status()[0]
    reviewer.type("escape", "r").perform("move", "22-18")
    assert reviewer.screen.title == "Move 1, blunder (1 of 1 solved)"
    assert reviewer.press("back").screen is review


def test_colonys_mistakes_become_problems_too(world, table):
    red, blue = table("colony size=3")
    for mover, move in (red, "a1"), (blue, "b1"), (red, "c3"):
        mover.perform("move", move)
    red.press("resign", "yes", "review")
    world.wait(2)
    red.press("drill").perform("move", "c2")
    world.wait(1)
    assert red.screen.status()[0] == "Not solved. c2 is not good enough."
    red.press("retry").perform("move", "a1")
    world.wait(1)
    assert red.screen.ending.headline == "Solved"


def test_a_retried_board_has_its_mines_where_they_ended_up_and_sets_no_time(world):
    ann = world.person("ann").perform("new", "mines players=1 size=5x5 mines=8")
    world.wait(0.1)
    ann.perform("move", mines_of(world, ann)[0][0])  # which moves that mine
    mines, safe = mines_of(world, ann)
    ann.perform("move", mines[0]).press("same_board")
    for cell in (cell for cell in safe if cell in ann.screen.practice.table.view.moves()):
        if ann.screen.practice.table.in_play:
            world.wait(0.1)
            ann.perform("move", cell)
    assert ann.screen.ending.details == ("No best time, since the board had been seen.",)
    assert "You win" in ann.html() and "retry" in ann.terminal()
    ann.press("retry").perform("move", mines[1])
    world.wait(3)
    assert ann.screen.ending.headline == "Boom!"
    assert ann.press("back").screen.best_times == ["None yet."]


def test_a_newcomer_to_a_colony_tournament_is_taught_while_waiting(world):
    host = world.person("hal").perform("open_tournament", "colony")
    ann = world.person("ann", is_new=True).press("enter")
    world.wait(1)
    assert "Colony in three moves" in ann.terminal()
    host.press("start")
    world.wait(10)
    assert ann.screen.table.in_play


def test_rare_options_are_folded_away_until_they_are_asked_for(world):
    ann = world.person("ann").press("new")
    assert "FEN" not in ann.terminal() + ann.html()
    ann.perform("set:more_options", "yes").perform("set:ballot", "yes")
    assert "FEN" in ann.terminal() and "FEN" in ann.html()
    ann.perform("set:more_options", "no")
    assert "Ballot" in ann.terminal() and "FEN" not in ann.terminal()
