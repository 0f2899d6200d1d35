"""The docs' example runs, and the docs keep up with the code that they list."""

import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest
import trio

from linkcable.client.connect import open_client
from linkcable.client.endpoint import Hosted
from linkcable.client.profile.profile import Profile
from linkcable.hosting import FolderHosting
from linkcable.protocol.replies import Reply
from linkcable.protocol.requests import Request
from linkcable.server.limits import Limits

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page("bots.md"))


@pytest.mark.skipif(not shutil.which("node"), reason="runs the example in JavaScript")
def test_the_first_two_bots_play_the_match_as_printed(tmp_path):
    (tmp_path / "greedy.py").write_text(examples("python")[0])
    (tmp_path / "bot.js").write_text(examples("js")[0])
    command = [sys.executable, "-m", *shlex.split(examples("sh")[0])]
    lines = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert {line.split()[1] for line in lines[1:4]} == {"greedy", "bot", "CPU"}
    assert all(line.endswith(" 0") for line in lines[1:4]) and lines[4].startswith("30 of 30")


async def test_two_of_the_example_bots_play_a_game(home, tmp_path):
    function, example = examples("python")
    (tmp_path / "greedy.py").write_text(function)
    printed = []

    async def run_bot(address):
        command = [sys.executable, "-c", example, str(address)]
        done = await trio.run_process(command, capture_stdout=True, cwd=tmp_path)
        printed.append(done.stdout.decode())

    async with open_client(
        Profile(home, "ann"), FolderHosting(home), Hosted("127.0.0.1", 0)
    ) as host:
        await host.session.finish(host.browse())
        async with trio.open_nursery() as bots:
            bots.start_soon(run_bot, host.addresses[0])
            await host.session.until(lambda: host.session.room.lobby)
            bots.start_soon(run_bot, host.addresses[0])
    assert printed[0] == printed[1] and re.match(r"Greedy( #2)? wins: |Drawn: ", printed[0])


@pytest.mark.parametrize("message", get_args(Request) + get_args(Reply), ids=lambda m: m.__name__)
def test_every_message_is_documented_with_its_fields_in_order(message):
    parts = [f'"{message.__name__.lower()}"', *message.__struct_fields__]
    assert f"`[{', '.join(parts)}]`" in page("protocol.md").replace("?", "")


@pytest.mark.parametrize("limit", fields(Limits), ids=lambda limit: limit.name)
def test_every_limit_is_documented_with_its_default(limit):
    assert f"| `{limit.name}` | {limit.default:,} |" in page("hosting.md")
