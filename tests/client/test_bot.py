from functools import partial

import pytest
import trio

from linkcable.client import bot, timer
from linkcable.client.players import turns
from linkcable.client.players.runner import MOVES_AHEAD
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Choice
from linkcable.protocol.replies import Said
from linkcable.protocol.requests import Browse, Offer
from tests.referees import pair, serving_tcp


def first_move(view, seat, spent):
    return view.moves()[0]


async def play(*arguments, **settings):
    return await trio.to_thread.run_sync(partial(bot.play, *arguments, **settings))


async def test_one_bot_opens_a_table_another_finds_it_and_both_get_the_record(tmp_path):
    async def join(name):
        records.append(
            await play(first_move, "colony", str(address), name=name, options={"size": 3})
        )

    records = []
    async with serving_tcp(tmp_path) as (service, address), trio.open_nursery() as nursery:
        nursery.start_soon(join, "one")
        async with open_session(service.dial, "lou") as lou:
            await lou.go(Browse())
            await lou.until(lambda: lou.room.lobby)
        nursery.start_soon(join, "two")
    assert records[0] == records[1]
    assert (records[0].players, records[0].options["size"]) == (["one", "two"], 3)
    assert records[0].outcome.reason == "the last colony standing"


@pytest.mark.parametrize(
    ("player", "error", "message"),
    [
        (lambda *_: "z99", Refusal, "keep being refused: There is no cell z99"),
        (lambda *_: 1 / 0, ZeroDivisionError, "division"),
    ],
)
async def test_a_broken_bot_is_told_what_is_wrong(tmp_path, player, error, message):
    async with serving_tcp(tmp_path) as (_, address):
        with pytest.raises(error, match=message):
            await play(player, "mines", str(address), options={"players": 1})


async def test_a_bot_declines_a_draw(tmp_path):
    async with serving_tcp(tmp_path) as (service, _), pair(service.dial) as (ann, bob):
        async with background() as nursery:
            nursery.start_soon(turns.Turns(bob).take_with_function, first_move)
            assert (await ann.ask(Offer("draw"), Said)).text == "bob declines the draw."


async def test_a_bot_on_a_clock_thinks_and_pauses_for_only_a_share_of_it(tmp_path, monkeypatch):
    def dawdler(view, seat, spent):
        monkeypatch.setattr(timer, "monotonic", lambda: 3)
        shares.append(spent())
        return Choice(view.moves()[0], pause=3600)

    shares = []
    monkeypatch.setattr(timer, "monotonic", lambda: 0)
    async with (
        serving_tcp(tmp_path) as (service, _),
        pair(service.dial, clock="1+0") as (ann, bob),
        background() as nursery,
    ):
        nursery.start_soon(turns.Turns(ann, seconds=3600).take_with_function, dawdler)
        await bob.until(lambda: bob.table.facts)
    assert shares == [pytest.approx(3 / (60 / MOVES_AHEAD))]
