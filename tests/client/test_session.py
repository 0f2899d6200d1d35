"""A session keeps its place and its moves whatever happens to the link."""

import pytest
import trio
import trio.testing
from msgspec.structs import replace

from linkcable.client.errors import LinkError
from linkcable.client.session.link import Dialer
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import open_session
from linkcable.engine.errors import Illegal
from linkcable.protocol.address import Address
from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Changed, Ended, Goodbye, Refused, Said, Welcome
from linkcable.protocol.requests import VERSION, Browse, Offer, Open, Resign, Say, Sit, Watch
from linkcable.server.net.listener import listen
from tests.referees import dial_from, new_secret, pair, serving


class Cable:
    """A way to a referee that can be pulled out and plugged back in."""

    def __init__(self, service):
        self.service = service

    async def __call__(self):
        if not self.service:
            raise LinkError("Nobody is hosting.")
        self.stream = await dial_from(self.service, "10.0.0.1")()
        return self.stream

    def pull(self):
        self.service = None
        self.stream.socket.shutdown(trio.socket.SHUT_RDWR)


def scripted(*replies):
    """A host that says this much to whoever connects, and then nothing."""

    async def dial():
        dial.calls += 1
        ours, dial.theirs = trio.testing.memory_stream_pair()
        await dial.theirs.send_all(b"".join(map(encode, replies)))
        return ours

    dial.calls = 0
    return dial


async def test_a_wrong_address_gets_one_helpful_sentence():
    with listen("127.0.0.1", 0) as gone:
        address = Address(*gone.getsockname())
    with pytest.raises(LinkError, match=f"Nobody is hosting at {address}"):
        await Dialer(address)()


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([Welcome(VERSION + 1, "id")], "upgrade linkcable on your side"),
        ([Welcome(VERSION - 1, "id")], "upgrade linkcable on the host"),
        ([Said("", "hello")], "not a working linkcable host"),
        ([], "does not answer"),
    ],
)
async def test_a_host_that_does_not_welcome_us_is_explained(replies, message, autojump_clock):
    with pytest.raises(LinkError, match=message):
        async with open_session(scripted(*replies), "ann"):
            pass


async def test_a_silent_host_is_noticed_within_ten_seconds(autojump_clock):
    async with open_session(scripted(Welcome(VERSION, "id")), "ann") as ann:
        with trio.fail_after(10):
            await ann.until(lambda: ann.trouble)
        assert not ann.ended


async def test_a_host_that_keeps_sending_us_away_is_not_hammered(tmp_path, autojump_clock):
    async with (
        serving(tmp_path) as service,
        pair(cable := Cable(service), service.dial) as (ann, _),
    ):
        ann.dial = busy = scripted(Welcome(VERSION, ann.server), Goodbye("busy", "Not now."))
        cable.pull()
        await trio.sleep(20)
        assert 10 < busy.calls < 30


async def test_a_move_made_while_the_link_is_down_goes_once_when_it_is_back(
    tmp_path, autojump_clock
):
    async with serving(tmp_path) as service, pair(cable := Cable(service), service.dial) as players:
        ann, bob = players
        cable.pull()
        await bob.until(lambda: bob.table.away == ["ann"])
        await ann.until(lambda: ann.trouble)
        ann.move("11-15")
        with pytest.raises(Illegal, match="still on its way"):
            ann.move("9-13")
        with pytest.raises(LinkError, match="until the link is back"):
            ann.send(Say("hello"))
        cable.service = service
        await trio.sleep(5)
        assert (bob.table.move_rows, ann.pending, ann.trouble) == ([{0: "11-15"}], [], None)
        with pytest.raises(Illegal, match="not your turn"):
            ann.move("9-13")


async def test_a_move_left_over_from_a_game_that_has_ended_is_not_sent(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(cable := Cable(service), service.dial) as players:
        (ann, bob), heard = players, []
        cable.pull()
        await ann.until(lambda: ann.trouble)
        ann.move("11-15")
        ann.listeners.append(heard.append)
        bob.send(Resign(1))
        cable.service = service
        await trio.sleep(5)
        assert ann.table.record
        assert not [reply for reply in heard if isinstance(reply, Refused)]


async def test_trying_to_go_elsewhere_while_the_link_is_down_does_not_lose_the_seat(
    tmp_path, autojump_clock
):
    async with serving(tmp_path) as service, pair(cable := Cable(service), service.dial) as players:
        ann, secret = players[0], players[0].secret
        cable.pull()
        await ann.until(lambda: ann.trouble)
        with pytest.raises(LinkError):
            await ann.go(Watch("AAAAAA"))
        cable.service = service
        await ann.until(lambda: not ann.trouble)
        assert (ann.table.seats, ann.secret) == ([0], secret)


async def test_a_seat_given_just_as_the_link_failed_is_taken_up_afterwards(
    tmp_path, autojump_clock
):
    async with serving(tmp_path) as service, open_session(service.dial, "ann") as ann:
        await ann.go(Open("checkers", {}, new_secret()))
        async with open_session(cable := Cable(service), "bob") as bob:
            await bob.go(Browse())
            handle = service.referee.handle
            service.referee.handle = lambda *request: (handle(*request), cable.pull())
            with pytest.raises(LinkError):
                await bob.go(Sit(ann.table.code, new_secret()))
            service.referee.handle, cable.service = handle, service
            await bob.until(lambda: not bob.trouble)
            assert (bob.table.stage, bob.table.seats) == ("playing", [1])


async def test_a_snapshot_of_the_table_being_left_is_not_taken_for_an_arrival(
    tmp_path, autojump_clock
):
    async with serving(tmp_path) as service, pair(service.dial) as (ann, bob):
        await ann.ask(Resign(1), Ended)
        await bob.ask(Offer("rematch"), Changed)
        ann.send(Offer("rematch"))
        await ann.go(Open("colony", {}, new_secret()))
        assert ann.table.kind.name == "colony"


async def test_after_a_restart_a_waiting_table_is_still_there_until_its_seat_is_given_up(
    tmp_path, autojump_clock
):
    cable = Cable(None)
    async with trio.open_nursery() as nursery:

        async def serve(task_status):
            with trio.CancelScope() as scope:
                async with serving(tmp_path) as cable.service:
                    task_status.started(scope)
                    await trio.sleep_forever()

        first = await nursery.start(serve)
        async with open_session(cable, "ann") as ann, open_session(cable, "eve") as eve:
            async with open_session(cable, "bob") as bob:
                for each in (ann, bob):
                    await each.go(Open("checkers", {}, new_secret()))
                await eve.go(Watch(bob.table.code))
                first.cancel()
                cable.service = None
                await eve.until(lambda: eve.trouble)
            await nursery.start(serve)
            await trio.sleep(5)
            assert (ann.table.names, eve.table.names) == (["ann"], ["bob"])
            await trio.sleep(120)
            assert (ann.table.names, eve.table.names) == (["ann"], [])
        nursery.cancel_scope.cancel()


async def test_secrets_are_not_handed_to_another_host_at_the_same_address(tmp_path, autojump_clock):
    async with (
        serving(tmp_path) as service,
        pair(cable := Cable(service), service.dial) as (ann, _),
    ):
        ann.dial = other = scripted(Welcome(VERSION, "another"))
        cable.pull()
        with pytest.raises(LinkError, match="Another host has taken that address"):
            await ann.until(lambda: False)
        assert ann.secret.encode() not in await other.theirs.receive_some()


async def test_a_paste_too_long_for_a_frame_does_not_end_the_session(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(service.dial) as (ann, _):
        with pytest.raises(Illegal, match="too long"):
            ann.send(Say("x" * 5000))
        assert (await ann.ask(Say("sorry"), Said)).text == "sorry"


async def test_a_record_of_some_other_game_is_not_believed(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(service.dial, game="colony") as (ann, _):
        record = (await ann.ask(Resign(1), Ended)).record
    with pytest.raises(Illegal, match="not of this game"):
        Replica(ann.table.snapshot, 0).end(replace(record, game="COLONY"))
