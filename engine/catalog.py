"""The games that can be played. Another one is added by putting it in GAMES."""

from linkcable.engine.checkers.game import Checkers
from linkcable.engine.colony.game import Colony
from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.game import Game
from linkcable.engine.mines.game import Minesweeper

GAMES: dict[str, type[Game]] = {game.name: game for game in (Checkers, Colony, Minesweeper)}
DEFAULT_GAME = Checkers.name


def find_game(name: str) -> type[Game]:
    """A game by its name or its title, in any letter case."""
    for game in GAMES.values():
        if name.strip().lower() in (game.name, game.title.lower()):
            return game
    raise Unreadable(f"There is no game called {quoted(name)}. Choose from {', '.join(GAMES)}.")
