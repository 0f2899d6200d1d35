"""A round robin among bots and real browsers, on a real server that keeps being killed."""

from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from threading import Event

import trio
from playwright.sync_api import TimeoutError as NotClickable
from playwright.sync_api import sync_playwright

from linkcable.client.players.turns import take_turns
from linkcable.client.profile.identity import Identity
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.engine.game import Choice
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Entered, Tournament
from linkcable.protocol.requests import Browse, Enter, OpenTournament, Organise
from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium
from tests.referees import new_secret, serve_process

SIZE = 3
LONGEST = 900
RELOAD_IF_UP = "void fetch(location).then(() => location.reload(), () => {})"


def browse(address: Address, rng: Random, over: Event, tally: Counter[str]) -> None:
    """Two phones and a desktop pick hexes at random, and now and then reload."""
    problems: list[object] = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        tabs = []
        for name, device in DEVICES.items():
            context = chromium.new_context(**device)
            context.add_init_script("localStorage.setItem('lesson', 'seen')")
            tabs.append(Tab(context, f"http://{address}", problems).enter(name))
        while not over.wait(0.05):
            page = rng.choice(tabs).page
            if page.locator("#status:has-text('Your move'), #notice:visible").count():
                with suppress(NotClickable):
                    page.click(f"[data-cell='{rng.randrange(SIZE**2)}']", timeout=1000)
                    tally["clicks"] += 1
            if rng.random() < 0.005 and not page.locator("#offline:visible").count():
                page.evaluate(RELOAD_IF_UP)
                tally["reloads"] += 1
        for tab in tabs:
            tab.expect("#podium > *")
    assert not problems, problems


async def evening(folder: Path, seed: int, bots: int) -> Counter[str]:
    rng, tally, over = Random(seed), Counter[str](), Event()
    field, results = bots + len(DEVICES), {}

    def bot(view, seat, spent):
        return Choice(rng.choice(view.moves()), 0.2)

    def check(reply):
        """No pairing or result that was shown ever changes, and nobody loses for being cut off."""
        for number, pairings in enumerate(reply.rounds if isinstance(reply, Tournament) else ()):
            for board, now in enumerate(pairings):
                names = [reply.entrants[seat].name for seat in now.seats]
                assert results.get((number, board)) in (
                    None,
                    (names, None),
                    (names, now.half_points),
                )
                assert not now.forfeit, names
                results[number, board] = names, now.half_points

    async with AsyncExitStack() as stack, AsyncExitStack() as server:
        stack.enter_context(trio.fail_after(LONGEST))
        _, address = await server.enter_async_context(serve_process(folder))
        sessions = [
            await stack.enter_async_context(
                open_session(Dialer(address), f"bot {n}", identity=Identity(new_secret()))
            )
            for n in range(bots)
        ]
        (first := sessions[0]).listeners.append(check)
        await first.ask(
            OpenTournament("colony", {"size": SIZE}, field - 1 + field % 2, 0), Tournament
        )
        playing = await stack.enter_async_context(background())
        for session in sessions:
            await session.go(Browse())
            await session.ask(Enter(new_secret()), Entered)
            playing.start_soon(take_turns, session, lambda _: bot)
        async with trio.open_nursery() as browsers:
            browsers.start_soon(trio.to_thread.run_sync, browse, address, Random(seed), over, tally)
            try:
                await first.until(lambda: len(first.tournament.entrants) == field)
                first.send(Organise("start"))
                while True:
                    await first.until(
                        lambda: not first.trouble and first.tournament.stage != "break"
                    )
                    await trio.sleep(rng.uniform(1, 5))
                    if first.tournament.stage == "over":
                        break
                    await server.aclose()
                    await server.enter_async_context(serve_process(folder, port=address.port))
                    tally["kills"] += 1
            finally:
                over.set()
        tally["games"] = sum(len(names) == 2 for names, _ in results.values())
        assert sum(each.half_points for each in first.tournament.entrants) == 2 * len(results)
        assert tally["games"] == field * (field - 1) // 2, results
    return tally
