"""Each game, between a browser and a terminal, through a reload and a killed host."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.engine.mines.grid import grid_of

pytestmark = pytest.mark.parametrize("device", ["phone", "desktop"])


class Evening:
    """Ann hosts in a terminal, and Bob opens the address that it shows."""

    def __init__(self, host, terminal, browser, game, device):
        self._terminal, self._game = terminal, game
        self.ann, self.address = host(game)
        self.bob = browser(f"http://{self.address}", device).enter("Bob")

    def type_move(self, move):
        self.ann.expect("t type")
        self.ann.type(f"t{move}\r")

    def lose_host_during(self, taps):
        """The taps leave the page, and the host dies before it has read them."""
        self.ann.process.send_signal(signal.SIGSTOP)
        taps()
        self.ann.close()
        self.bob.expect("#offline")
        port = self.address.partition(":")[2]
        self.ann = self._terminal(f"host {self._game} --bind 127.0.0.1 --port {port}")
        self.bob.expect_no("#offline")


@pytest.fixture
def evening(host, terminal, browser, device):
    return lambda game: Evening(host, terminal, browser, game, device)


def test_checkers(evening):
    game = evening("checkers --fen B:W27,32:B6,11")
    bob = game.bob
    game.ann.expect("Your move")
    game.type_move("11-15")
    bob.expect("#status", "ann: 11-15. Your move.")
    assert bob.page.title().startswith("Your move.")
    bob.drag(CELL_OF[27], CELL_OF[23])
    game.ann.expect("27-23")
    bob.expect("#status", "ann to move.")
    assert not bob.page.title().startswith("Your move.")
    bob.page.reload()
    game.type_move("6-10")
    bob.expect("#status", "Your move.")
    bob.pick(CELL_OF[32])
    bob.expect("[data-number='27'].target")
    game.lose_host_during(lambda: bob.pick(CELL_OF[27]))
    game.ann.expect("32-27")
    bob.expect("#status", "ann to move.")
    bob.pick(CELL_OF[23], CELL_OF[14])
    bob.expect("#status", "Premove: 23 to 14")
    game.type_move("15-18")
    game.ann.expect("Bob wins")
    bob.expect("#status", "Bob wins")
    bob.expect("#log", "111-1527-2326-1032-27315-1823x14x7")


def test_colony(evening):
    game = evening("colony --size 2")
    bob = game.bob
    game.ann.expect("Your move")
    game.type_move("b1")
    bob.expect("#status", "Your move")
    bob.pick(1)
    bob.expect("#notice", "Red has already colonised b1.")
    bob.page.reload()
    bob.expect("#status", "Your move")
    game.lose_host_during(lambda: bob.pick(3))
    game.ann.expect("b1 +b2")
    game.type_move("b1")
    bob.expect("#status", "Your move")
    bob.pick(3)
    bob.expect(".burst")
    game.ann.expect("Bob wins")
    bob.expect("#status", "Bob wins")


def test_minesweeper(evening, home):
    game = evening("mines --size 9x9 --mines 16 --players 2")
    bob, grid = game.bob, grid_of(9, 9)
    bob.expect("#status", "Go!")
    with closing(sqlite3.connect(home / "games.db")) as journal:
        [(record,)] = journal.execute("SELECT record FROM games")
    mines = [grid.find(name) for name in json.loads(record)[3].split()[1:]]

    game.type_move(f"flag {grid.name(mines[0])}")
    game.ann.expect("flagged")
    bob.flag(mines[0])
    bob.expect(".lcd.flag", "015")
    bob.press("#do-flagging")
    bob.expect(".flagging")
    bob.page.reload()
    bob.expect(".flagging")
    game.lose_host_during(lambda: bob.pick(mines[1], mines[2]))
    bob.expect(".lcd.flag", "013")
    bob.press("#do-flagging")
    bob.expect_no(".flagging")
    press = bob.page.touchscreen.tap if bob.by_touch else bob.page.mouse.click
    safe = [cell for cell in bob.cells(".covered") if cell not in mines]
    for point in [bob.centre(cell) for cell in safe]:  # with no wait for any answer
        press(*point)
    bob.expect("#status", "You finished!")
    game.ann.expect("Bob: finished")
    game.ann.press("q")
    game.ann.expect("Leave the game")
    game.ann.press("r")
    bob.expect(".ranking .own", "Bob")
