"""The computer player as a real process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import trio
import trio.testing

from linkcable.client.app.goals import NewGame
from linkcable.client.endpoint import Local
from linkcable.client.player import Player
from linkcable.client.players.computer import run_computer
from linkcable.client.profile.profile import Profile
from linkcable.protocol.replies import Ended, Snapshot
from linkcable.protocol.requests import Offer, Remove, Resign
from tests.client.test_seats import move, terminal
from tests.referees import PATIENCE, new_secret, read_until


@pytest.fixture
def processes(monkeypatch):
    """Every process that the test starts."""
    started, open_process = [], subprocess.Popen

    def noting(*arguments, **settings):
        started.append(open_process(*arguments, **settings))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", noting)
    return started


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


async def moves_made(client, count):
    await client.session.until(lambda: len(client.session.table.facts) == count)


async def test_a_computer_plays_on_through_takeback_a_crash_continue_and_rematch(
    tmp_path, processes
):
    game = NewGame.local("checkers", {}, [1], watch=False)
    async with terminal(tmp_path, Local(), game, "ann") as client:
        await move(client, "11-15")
        await moves_made(client, 2)
        assert client.session.table.names == ["ann", "CPU 1"]
        await client.session.ask(Offer("takeback"), Snapshot)
        processes[0].kill()
        await move(client, "9-13")
        await moves_made(client, 2)
    assert [each.returncode is None for each in processes] == [False, False]
    [seat] = Profile(tmp_path).seats.free()
    async with terminal(tmp_path, seat.endpoint, seat) as client:
        session = client.session
        await session.until(lambda: not session.table.away)
        await session.ask(Resign(session.table.round), Ended)
        await session.ask(Offer("rematch"), Snapshot)
        await moves_made(client, 1)
        assert session.table.names == ["CPU 1", "ann"]


async def test_two_computers_play_a_game_to_its_end_for_a_spectator(tmp_path):
    game = NewGame.local("colony", {"size": 2}, [1], watch=True)
    async with terminal(tmp_path, Local(), game) as client:
        await client.session.until(lambda: client.session.table.record)
        assert client.session.table.record.players == ["CPU 1", "CPU 1 #2"]


async def test_a_computer_that_is_removed_stays_away(tmp_path, processes):
    async with terminal(tmp_path, Local(), NewGame("colony", {"players": 3})) as client:
        session = client.session
        async with trio.open_nursery() as nursery:  # ends only if the computer is not restarted
            nursery.start_soon(
                run_computer, session, session.table.code, new_secret(), Player.built_in(1)
            )
            await session.until(lambda: len(session.table.names) == 2)
            session.send(Remove("CPU 1"))
    assert len(processes) == 1


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="waits on the child by its pidfd")
async def test_a_computer_does_not_outlive_a_parent_that_is_killed(tmp_path):
    command = [sys.executable, "-m", "linkcable", "play", "checkers", "--plain", "--computer", "1"]
    parent = await trio.lowlevel.open_process(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"LINKCABLE_HOME": str(tmp_path)},
    )
    try:
        await read_until(parent.stdout, rb"CPU 1")
        [child] = map(os.pidfd_open, children(parent.pid))
    finally:
        parent.kill()
        await parent.wait()
    with trio.fail_after(PATIENCE):
        await trio.lowlevel.wait_readable(child)  # which it is once the process has ended
    os.close(child)


async def test_a_computer_that_keeps_crashing_is_reported_and_given_up(tmp_path):
    async with terminal(tmp_path, Local(), NewGame("checkers", {}, seat=1)) as client:
        table, broken = client.session.table, Player.built_in(99)._replace(level=1)
        await run_computer(client.session, table.code, new_secret(), broken)
        said = [line.text for line in client.session.table.chat]
    assert said[-2] == "KeyError: 99" and said[-1].startswith("CPU 99 keeps crashing")


async def test_a_number_that_the_command_line_did_not_give_runs_nothing(tmp_path, processes):
    async with terminal(tmp_path, Local(), NewGame("checkers", {}, computers=[77])) as client:
        await client.session.until(lambda: client.session.table.chat)
        assert "--computer" in client.session.table.chat[0].text and not processes
