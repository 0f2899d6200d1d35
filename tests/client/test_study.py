"""Reviews, books, problems and the lesson, in the model and on a real terminal."""

from functools import partial

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from linkcable.client.app.goals import NewGame
from linkcable.client.app.navigator import Navigator
from linkcable.client.app.screen import Context
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.study.replay import Replay
from linkcable.client.app.study.trainer import FileAttempt
from linkcable.client.players.reviewer import ReviewQueue
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.engine.records.reader import read_records

# 14-18 gives away Black's only man.
BLUNDER = '[Event "Slip"]\n[FEN "B:W22,K32:B14,K1,K2,K3"]\n1. 14-18 {Too eager.} 22x15 *\n'
PROBLEMS = """
[Event "Two for one"]
[FEN "B:W18,26:B14"]
{Take both.} 1. 14x23x30 1-0
[Event "A whole game"]
1. 11-15 *
[Event "Opposition"]
[FEN "W:W22:B10"]
0-1
"""


async def until(navigator, condition):
    done = trio.Event()
    navigator.on_change = lambda: condition() and done.set()
    navigator.tick()
    navigator.on_change()
    await done.wait()


async def reviewed(replay):
    async with background() as nursery:
        context = Context(TrioServices(nursery))
        navigator = Navigator(context, ReplayScreen(context, replay, review=True))
        await until(navigator, lambda: replay.review.done)
    return replay


def run(replay, id):
    next(each for each in replay.actions() if each.id == id).run()


async def test_a_review_leads_to_the_mistake_and_shows_the_better_line():
    [entry] = read_records('[FEN "W:W22:B10"]\n1. 22-17 10-15 *')
    replay = await reviewed(Replay(trio.current_time, entry.record))
    run(replay, "mistake")
    assert (replay.place, replay.review.graph()[0][1]) == (1, "??")
    assert "Better was 22-18" in replay.comments()[0][0]
    run(replay, "better")
    assert replay.practice_game() == NewGame("checkers", {"fen": "B:W18:B10"}, seat=1)
    replay.step(-1)
    assert replay.practice_game() == NewGame("checkers", {"fen": "W:W22:B10"}, seat=1)
    replay.step(-1)
    replay.toggle_review()
    replay.step(1)
    assert replay.practice_game() == NewGame("checkers", {"fen": "B:W17:B10"}, seat=0)


async def test_a_racer_is_reviewed_alone_with_the_odds_before_each_pick():
    options = {"size": "4x5", "mines": 2, "players": 2}
    acts = [Act("tick", at=3000), Act("move", 0, "a5", 3100), Act("move", 1, "a4", 3100)]
    replay = await reviewed(
        Replay(trio.current_time, Record("mines", options, ["A", "B"], "d1 a4 c4", acts), seat=1)
    )
    assert [mark.move for mark in replay.review.marks.values()] == ["a4"]
    replay.step(1)
    replay.advance(0)
    board = replay.board
    assert (board.seat, board.picked, board.odds[board.picked]) == (1, board.grid.find("a4"), 100)
    assert board.odds[board.grid.find("b4")] == 0


async def test_a_full_queue_refuses_and_a_viewer_who_leaves_makes_room():
    [entry], marks = read_records(BLUNDER), []
    ask = partial(ReviewQueue(waiting=1), entry.record, "whole", marks.append)
    async with background() as nursery:
        nursery.start_soon(ask)
        nursery.start_soon(ask)
        await wait_all_tasks_blocked()
        with pytest.raises(Refusal, match="Too many"):
            await ask()
    await ask()
    assert {mark.ply for mark in marks if mark.final} == {1, 2}


async def test_one_guests_tabs_cannot_fill_the_queue():
    [entry], marks, queue = read_records(BLUNDER), [], ReviewQueue(waiting=4)
    async with background() as nursery:
        for _ in range(2):
            nursery.start_soon(queue.for_guest("ann"), entry.record, "whole", lambda _: None)
        await wait_all_tasks_blocked()
        with pytest.raises(Refusal, match="Your other tabs"):
            await queue.for_guest("ann")(entry.record, "whole", marks.append)
        await queue.for_guest("bob")(entry.record, "whole", marks.append)
    assert marks


@pytest.mark.parametrize(
    ("text", "move", "ending"),
    [
        ('[FEN "W:W22:B10"] 0-1', "22-17", "Not solved. 22-17 lets the win go."),
        ('[FEN "B:W22:B14"] 1/2-1/2', "14-18", "Not solved. 14-18 loses."),
        ('[FEN "B:W18:B14"] 1-0', "14x23", "Solved. White has no pieces left."),
        ('[FEN "B:W32:B1"] 1. 1-5 1-0', "1-5", "Solved. That is the file's solution."),
    ],
)
async def test_an_attempt_is_judged(text, move, ending):
    solved = []
    async with background() as nursery:
        context = Context(TrioServices(nursery))
        attempt = FileAttempt(context.services, next(read_records(text)))
        attempt.on_solved = lambda: solved.append(True)
        attempt.move(move)
        await until(Navigator(context, PracticeScreen(context, attempt)), lambda: attempt.ending)
    assert (attempt.status(0)[0], bool(solved)) == (ending, ending.startswith("Solved"))


def test_a_book_is_searched_read_and_saved_with_its_comments(terminal, tmp_path):
    (tmp_path / "book.pdn").write_text(PROBLEMS + BLUNDER)
    reader = terminal("replay book.pdn")
    reader.expect("Opposition")
    reader.type("/EAGER\r")
    reader.expect("1 of 4 games")
    reader.press("enter right")
    reader.expect("Too eager")
    reader.press("s")
    reader.expect("Saved")
    assert "{Too eager.}" in next(tmp_path.glob("checkers-*.pdn")).read_text()


def test_the_trainer_remembers_what_was_solved(terminal, tmp_path):
    (tmp_path / "book.pdn").write_text(PROBLEMS)
    solver = terminal("play --problem book.pdn")
    solver.expect("(?s)Two for one .0 of 2.*Black to move and win.*Take both")
    solver.type("14x30\r")
    solver.expect("(?s)1 of 2 solved.*Solved")
    solver.press("q")
    assert solver.exit_status() == 0
    again = terminal("play --problem book.pdn")
    again.expect("(?s)Opposition .1 of 2.*White to move and win")
    again.type("22-17\r")
    again.expect("Not solved")
    again.press("r")
    again.expect("Your move")
    again.press("s right")
    again.expect("(?s)Replay.*22-18")


def test_colony_is_taught_once_and_a_reviewed_game_is_played_on(terminal):
    player = terminal("play colony --size 2")
    player.expect("Add a seed to a1")
    player.click_on("c3")
    player.expect("For this lesson")
    player.press("left left left left space")
    for words, keys in (
        ("two neighbours", "space"),
        ("seed to b1", "space"),
        ("all the rules", "enter"),
    ):
        player.expect(words.replace(" ", r"\s"))
        player.press(keys)
    player.expect("Red to move")
    player.type("ta1\rtb1\rta1\r")
    assert "✱" not in player.expect("Red wins").string
    player.press("e")
    player.expect("Review ─")
    player.press("right right p enter")
    player.expect("(?s)set position.*Your move")
    assert "Red to move" in terminal("play colony").expect("to move|lesson").string


def test_a_guest_is_taught_until_the_game_starts(host, terminal):
    _, address = host("colony --players 3 --clock 5+0")
    guest = terminal(f"join {address} --name Bob")
    guest.expect("Add a seed to a1")
    terminal(f"join {address} --name Cat")
    assert "Add a seed to a1" not in guest.expect("ann to move").string


@pytest.mark.parametrize("racers", [2, 12])
async def test_a_paced_replay_catches_up_and_hears_each_fact_once(racers):
    options = {"size": "9x9", "mines": 10, "players": racers}
    picks = [Act("move", n % racers, "fi9", 3100 + n) for n in range(40)]
    setup = "a1 a5 b5 c5 d5 e5 f5 g5 h5 i5 i9"
    record = Record(
        "mines", options, [*"ABCDEFGHIJKL"[:racers]], setup, [Act("tick", at=3000), *picks]
    )
    paced, whole = Replay(trio.current_time, record, pace=2), Replay(trio.current_time, record)
    for by in (0, 30, 1, -3):
        paced.step(by)
        whole.step(by)
        assert paced.ready == (by == 1)
        while not paced.ready:
            paced.advance(0)
        assert paced.steps == whole.steps and whole.ready
        assert [e.flags for e in paced.board.view.sweepers] == [
            e.flags for e in whole.board.view.sweepers
        ]
