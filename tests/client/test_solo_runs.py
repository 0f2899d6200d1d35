"""Solo Minesweeper as its regulars play it: restarts, chords and the figures of a run."""

from linkcable.engine.mines.grid import MINE
from tests.client.test_matches_on_screen import layout_of


def test_restarts_count_as_losses_and_a_win_starts_a_streak(terminal, home):
    player = terminal("play mines --size 4x4 --mines 15")
    player.expect("Space")
    player.press("space")
    player.expect("The first pick is safe")
    player.press("r f")  # an untouched board is kept, and is no loss
    player.expect("⚑ 014")
    player.press("r f")
    player.expect("(?s)Won +0/1.*Streak +0")
    player.expect("⚑ 014")
    player.click_on(r":-\)")
    player.expect("Won +0/2")
    player.expect("The first pick is safe")
    player.press("space")
    player.expect(r"cleared in \d\.\d\d s")
    player.expect("No best time, since")
    player.press("r")
    player.expect("(?s)Won +1/3.*Win rate +33%.*Streak +1.*Longest +1")


def test_a_middle_click_opens_around_a_number_and_never_a_covered_cell(terminal, home):
    player = terminal("play mines --size 9x9 --mines 30")
    player.expect("Space")
    player.press("space")
    left, top = player.find("a +·")
    width = len(player.expect("a +(· +)·")[1])
    height = player.find("b +·")[1] - top
    grid, _, numbers = layout_of(home, 9, 9)
    cell = next(c for c in grid.cells if 0 < numbers[c] < len(grid.neighbours[c]))

    def click(cell, button):
        player.click(left + 2 + width * (cell % 9), top + height * (cell // 9), button)

    click(numbers.index(MINE), 1)
    click(cell, 0)
    for each in grid.neighbours[cell]:
        if numbers[each] == MINE:
            click(each, 2)
    player.expect(f"⚑ {30 - numbers[cell]:03}")
    click(cell, 1)
    safe = next(c for c in grid.neighbours[cell] if numbers[c] != MINE)
    x, y = left + 2 + width * (safe % 9), top + height * (safe // 9)
    player.until(
        lambda: player.screen.display[y][x : x + width].strip() == str(numbers[safe] or "")
    )
