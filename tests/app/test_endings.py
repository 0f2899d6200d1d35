"""What each person is told when a game ends."""

import pytest

from linkcable.client.app.goals import JoinGoal, NewGame
from linkcable.protocol.requests import GetSummary


def resign_after_a_move_each(first, second, loser):
    for each in (first, second):
        each.perform("move", each.screen.table.view.moves()[0])
    loser.press("resign", "yes")


def mines_of(world, person):
    """The names of the mines, and of the safe cells."""
    game = world.referee.tables.in_use[person.screen.table.code].match.game
    safe = [cell for cell in game.grid.cells if cell not in game.mines]
    return [[*map(game.grid.name, cells)] for cells in (sorted(game.mines), safe)]


def clear(world, person):
    for cell in mines_of(world, person)[1]:
        if person.screen.table.in_play:
            world.wait(0.05)
            person.perform("move", cell)


def test_winner_loser_spectator_and_wall_each_get_their_own_ending(world, table):
    ann, bob = table()
    cy = world.person("cy", JoinGoal(watch=True))
    wall = world.person("wall", JoinGoal(watch=True, wall=True))
    resign_after_a_move_each(ann, bob, loser=bob)
    assert ann.screen.ending == ("You win!", "good", "White resigned.", ("Rating 1605 (+105).",))
    assert bob.screen.ending[:2] == ("You lose", "bad")
    assert [each.screen.status()[1] for each in (ann, bob, cy)] == ["good", "bad", "strong"]
    assert "Rating 1395 (-105)." in bob.terminal() and "r rematch" in bob.terminal()
    assert "You lose" in bob.html() and "cup" in ann.html() and "cup" not in bob.html()
    assert cy.screen.ending.headline == "ann wins"
    assert "<p>ann 1605 (+105)</p><p>bob 1395 (-105)</p>" in wall.html()


def test_the_score_between_two_is_that_of_the_whole_evening(world, table):
    ann, bob = table()
    resign_after_a_move_each(ann, bob, loser=bob)
    for each in (ann, bob):
        each.perform("lobby")
    ann.perform("new", "checkers")
    bob.perform("sit", ann.screen.table.code)
    resign_after_a_move_each(ann, bob, loser=bob)
    assert ann.screen.ending.details[-1] == "Tonight you lead 2-0."
    bob.link.cut()
    world.wait(5)
    assert bob.screen.ending.details[-1] == "Tonight ann leads 2-0."


def test_a_private_game_has_no_summary_for_someone_who_did_not_play_it(world):
    ann, bob = world.person("ann", NewGame("checkers", {}, private=True)), world.person("bob")
    bob.perform("sit", code := ann.screen.table.code)
    resign_after_a_move_each(ann, bob, loser=bob)
    cy, heard = world.person("cy").perform("watch", code), []
    cy.session.listeners.append(heard.append)
    cy.session.send(GetSummary(code))
    world.settle()
    assert not heard[-1].half_points and ann.screen.table.summary.half_points == [2, 0]


def test_someone_who_is_out_of_colony_is_told_so(world, table):
    red, blue, green = table("colony size=3 players=3", "red blue green")
    for mover, move in (red, "a1"), (blue, "b1"), (green, "c3"), (red, "a1"):
        mover.perform("move", move)
    world.wait(3)
    assert blue.screen.status() == ("You are out. green to move.", "bad")
    assert "You are out" in blue.html() and not green.screen.ending


def test_ones_own_chain_reaction_settles_before_the_reply_is_shown(world, table):
    red, blue = table("colony size=3")
    for mover, move in (red, "a1"), (blue, "c3"), (red, "a1"), (blue, "c1"):
        mover.perform("move", move)
    board = red.screen.board

    def owned(seconds):
        return {each.name for each in board.hexes(world.now + seconds) if each.seeds}

    assert owned(0.9) == {"a2", "b1", "c3"}
    assert owned(2) == {"a2", "b1", "c3", "c1"}


@pytest.mark.parametrize(
    ("first_moves", "detail"),
    [
        ([], "That is a new best time!"),
        (["pause", "resume"], "No best time, since the game was paused."),
    ],
)
def test_a_solo_win_says_what_became_of_its_time(world, first_moves, detail):
    ann = world.person("ann").perform("new", "mines players=1 size=5x5 mines=8")
    world.wait(0.1)
    for move in first_moves:
        ann.perform("move", move)
    ann.perform("move", "f" + mines_of(world, ann)[0][0])
    clear(world, ann)
    assert ann.screen.ending.details == (detail,)
    assert "⚑ 000" in ann.terminal()
    seconds = ann.screen.table.record.outcome.reason.removeprefix("cleared in ")
    assert ann.press("replay", "last").screen.status()[0].startswith(f"{seconds}. ann wins")


def test_a_mine_is_no_win_and_a_spectator_has_seen_the_flags(world):
    ann = world.person("ann").perform("new", "mines players=1 size=5x5 mines=8")
    world.wait(0.1)
    mines, safe = mines_of(world, ann)
    ann.perform("move", safe[0]).perform("move", f"f{mines[0]}")
    bob = world.person("bob", JoinGoal(watch=True))
    ann.perform("move", f"f{mines[1]}")
    assert "⚑ 006" in bob.terminal() and bob.terminal().count("⚑") == 3
    ann.perform("move", mines[2])
    world.wait(3)
    assert ann.screen.ending[:3] == ("Boom!", "bad", "A mine went off.")


def test_each_racer_is_told_their_place(world, table):
    racers = table("mines players=3 size=9x9", "ann bob cy")
    world.wait(4)
    for each in racers:
        clear(world, each)
    assert [each.screen.ending.headline for each in racers] == ["You win!", "2nd of 3", "3rd of 3"]
    assert racers[1].screen.ending.details[0].endswith(" s is the 2nd best time.")
    assert all(text in racers[2].terminal() for text in ("3.  cy", "t retry board", "Rating"))


def test_a_solo_win_earns_no_points(world):
    ann = world.person("ann").perform("new", "mines players=1 size=5x5 mines=8")
    world.wait(0.1)
    clear(world, ann)
    [row] = ann.perform("lobby").press("standings").screen.standings.results
    assert (row.won, row.points) == (1, 0)


def test_asking_for_a_rematch_accepts_the_one_that_is_on_offer(world, table):
    ann, bob = table()
    resign_after_a_move_each(ann, bob, loser=bob)
    ann.type("r")
    assert bob.type("r").screen.table.in_play
