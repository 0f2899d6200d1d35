"""Saved seats: how a terminal gets its seat back, and a second terminal does not."""

import sys
from contextlib import asynccontextmanager

import pytest
import trio

from linkcable.client.app.goals import HostGoal, JoinGoal, NewGame, Rounds
from linkcable.client.app.resuming import arrive
from linkcable.client.connect import open_client
from linkcable.client.endpoint import Hosted, Local, Remote
from linkcable.client.errors import LinkError
from linkcable.client.profile.profile import Profile
from linkcable.client.session.link import Dialer
from linkcable.engine.colony.game import Colony
from linkcable.engine.errors import Illegal, Refusal
from linkcable.hosting import FolderHosting
from linkcable.protocol.replies import Ended, History
from linkcable.protocol.requests import GetHistory, Organise, Resign
from linkcable.server.storage.journal import Journal
from tests.referees import PATIENCE, Link, serving_tcp

LOOPBACK = Hosted("127.0.0.1", 0)
CHECKERS = NewGame.local("checkers", {}, [], watch=False)


@asynccontextmanager
async def terminal(folder, endpoint, goal, name=""):
    with trio.fail_after(PATIENCE):
        user = Profile(folder, name), FolderHosting(folder)
        async with open_client(*user, endpoint, goal) as client:
            await client.session.finish(arrive(client, goal) if goal else client.browse())
            yield client


def hosting(folder, endpoint=LOOPBACK):
    return terminal(folder, endpoint, HostGoal(NewGame("checkers", {})))


def joining(folder, host, name=""):
    return terminal(folder, Remote(host.addresses[0]), JoinGoal(), name)


async def move(client, text):
    session = client.session
    await session.until(lambda: session.table.may_move(trio.current_time()))
    session.move(text)
    await session.until(lambda: not session.pending)


async def test_a_restarted_terminal_gets_its_seat_back_and_a_live_one_keeps_it(tmp_path):
    async with hosting(tmp_path) as host:
        async with joining(tmp_path, host) as second:
            await move(host, "11-15")
            async with joining(tmp_path, host) as third:
                assert (second.session.table.seats, third.session.table) == ([1], None)
        async with joining(tmp_path, host, "someone else") as stranger:
            assert stranger.session.table is None
        async with joining(tmp_path, host) as again:
            assert (again.session.table.seats, again.session.table.move_rows) == (
                [1],
                [{0: "11-15"}],
            )


async def test_a_restarted_host_resumes_its_game_and_the_guest_finds_the_way_back(tmp_path):
    async def guest(host, task_status):
        async with joining(tmp_path / "guest", host) as client:
            task_status.started()
            await client.session.until(lambda: client.session.trouble)
            await client.session.until(lambda: not client.session.trouble)
            await move(client, "22-18")

    async with trio.open_nursery() as nursery:
        async with hosting(tmp_path) as host:
            await nursery.start(guest, host)
            await move(host, "11-15")
            assert host.server.guests() == ["playing"]
        async with hosting(tmp_path, host.server.endpoint) as again:
            await move(again, "15x22")
            await again.session.until(lambda: again.session.table.away)


async def test_a_local_game_is_continued_by_one_terminal_and_forgotten_when_over(tmp_path):
    async with terminal(tmp_path, Local(), CHECKERS) as client:
        await move(client, "11-15")
        assert Profile(tmp_path).seats.free() == []
    [seat] = Profile(tmp_path).seats.free()
    async with terminal(tmp_path, seat.endpoint, seat) as client:
        with pytest.raises(Refusal, match="already open in another terminal"):
            async with terminal(tmp_path, seat.endpoint, seat):
                pass
        await move(client, "22-18")
        await client.session.ask(Resign(1), Ended)
    assert [*tmp_path.glob("s*s/*")] == []


async def test_a_saved_seat_outlasts_any_refusal_but_that_there_is_no_such_seat(
    tmp_path, monkeypatch
):
    async def come_back(find, reason):
        monkeypatch.setattr(Journal, "latest", find)
        with pytest.raises(Illegal, match=reason):
            async with terminal(tmp_path, seat.endpoint, seat):
                pass

    async with terminal(tmp_path, Local(), CHECKERS):
        pass
    [path] = tmp_path.glob("seats/*.json")
    [seat] = Profile(tmp_path).seats.free()
    await come_back(lambda *_: 1 / 0, "fault")
    assert path.exists()
    await come_back(lambda *_: None, "no longer there")
    assert not path.exists()


async def test_a_guest_keeps_one_copy_of_a_game_played_elsewhere(tmp_path):
    for home in (tmp_path / "host", tmp_path / "guest"):
        async with hosting(tmp_path / "host") as host, joining(home, host) as guest:
            await guest.session.ask(Resign(1), Ended)
        async with terminal(home, Local(), None) as client:
            assert len((await client.session.ask(GetHistory(), History)).games) == 1


async def test_a_folder_that_cannot_keep_a_saved_seat_warns_and_lets_the_game_go_on(tmp_path):
    (tmp_path / "seats").touch()
    async with terminal(tmp_path, Local(), CHECKERS) as client:
        await move(client, "11-15")
    assert "will not survive a restart" in client.room.notices[0]


@pytest.mark.skipif(sys.platform == "win32", reason="file modes are POSIX")
async def test_a_saved_seat_is_the_owners_alone_and_a_garbled_one_is_ignored(tmp_path):
    async with terminal(tmp_path, Local(), CHECKERS):
        pass
    [path] = tmp_path.glob("seats/*.json")
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_bytes(b"\xff{")
    assert Profile(tmp_path).seats.free() == []


async def test_a_resumed_game_keeps_its_password_whichever_client_hosts_it(home):
    ann = Profile(home, "ann"), FolderHosting(home)
    game = NewGame("colony", Colony.validate_options({}), seats="all")
    async with open_client(*ann, Hosted("127.0.0.1", 0, "sesame")) as first:
        await first.session.finish(arrive(first, game))
        await first.session.until(lambda: first.session.table.stage == "playing")
        [address] = first.addresses
    async with open_client(*ann, Hosted(*address)):
        with pytest.raises(LinkError, match="needs a password"):
            await Link.open(Dialer(address), "eve")


@pytest.mark.parametrize(
    ("asked", "resumed"),
    [
        (None, True),
        (NewGame("checkers", {}), True),
        (NewGame("checkers", {"clock": "5 + 3"}), True),
        (NewGame("checkers", {"clock": "1+0"}), False),
        (NewGame("colony", {}), False),
    ],
)
async def test_a_host_goes_back_to_its_game_unless_it_asks_for_another(home, asked, resumed):
    first = HostGoal(NewGame("checkers", {"clock": "5+3"}))
    async with terminal(home, LOOPBACK, first) as host, joining(home, host):
        await move(host, "11-15")
    async with terminal(home, host.server.endpoint, HostGoal(asked)) as again:
        assert bool(again.session.table.facts) == resumed


async def test_a_guest_by_loopback_invites_others_to_the_hosts_own_address(tmp_path):
    async with serving_tcp(tmp_path / "host") as (service, address):
        service.referee.address = "192.168.1.7:9700"
        async with terminal(tmp_path / "guest", Remote(address), None) as guest:
            assert guest.invitation.page == "http://192.168.1.7:9700"
            assert guest.invitation.command == "linkcable join 192.168.1.7"


async def test_a_host_counts_the_people_in_its_lobby_as_guests(tmp_path):
    async with hosting(tmp_path) as host, terminal(tmp_path, Remote(host.addresses[0]), None):
        assert host.server.guests() == ["free"]


async def test_going_back_to_a_game_enters_nobody_in_a_tournament(tmp_path):
    async with hosting(tmp_path / "host") as host:
        async with joining(tmp_path / "guest", host, "bob"):
            await move(host, "11-15")
        await host.session.finish(
            host.open(NewGame("colony", {}, seats="none", tournament=Rounds()))
        )
        [seat] = Profile(tmp_path / "guest").seats.free()
        async with terminal(tmp_path / "guest", seat.endpoint, seat) as guest:
            await move(guest, "22-18")
            assert not guest.session.room.entered_as
            await guest.session.finish(guest.browse())
            await guest.session.until(lambda: guest.session.room.entered_as == "bob")


async def test_a_tournaments_game_that_was_resumed_leaves_no_seat_behind(tmp_path):
    evening, home = NewGame("checkers", {}, tournament=Rounds(1, 0)), tmp_path / "guest"
    async with terminal(tmp_path / "host", LOOPBACK, HostGoal(evening)) as host:
        async with joining(home, host, "bob") as guest:
            await guest.session.until(lambda: guest.session.room.entered_as)
            host.session.send(Organise("start"))
            await guest.session.until(lambda: guest.session.table and guest.session.table.in_play)
        async with joining(home, host, "bob") as guest:
            await guest.session.until(lambda: guest.session.table)
            await guest.session.ask(Resign(1), Ended)
    assert Profile(home).seats.free() == []
