"""The commands. Each imports what does its work only when it is run, so that all start quickly."""

import gc
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkcable import options
from linkcable.engine.errors import Refusal, quoted
from linkcable.engine.text import printable

if TYPE_CHECKING:
    from linkcable.client.player import Player
    from linkcable.launch import Launcher


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(printable(str(refusal)), err=True)
            sys.exit(1)
        except BrokenPipeError:
            raise  # click ends quietly, as a command whose reader has gone should
        except OSError as error:
            sys.exit(f"linkcable has to stop: {error.strerror or error}. Every move is kept.")


def _launcher(given: dict[str, Any]) -> "Launcher":
    """Take the options that every client has out of `given`."""
    gc.disable()  # until `process.run`: imports make no garbage, and start a tenth faster without
    from linkcable.launch import Launcher

    settings = (given.pop(name) for name in ("name", "plain", "theme", "ascii"))
    return Launcher(*settings, players=given.get("computers", ()))


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="linkcable")
@options.client
@click.pass_context
def main(context: click.Context, /, **given: Any) -> None:
    """Checkers, Colony and Minesweeper across a LAN. With no command, shows the menu.

    GAME is checkers, colony or mines. ADDRESS is host, host:port or [v6]:port.
    """
    encoding = "utf-8" if sys.platform == "win32" else None  # its pipes default to a code page
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    if command := context.invoked_subcommand:  # options given before a command count for it too
        context.default_map = {command: {name: value for name, value in given.items() if value}}
    elif (launcher := _launcher(given)).plain:
        click.echo(context.get_help())
    else:
        launcher.menu()


@main.command()
@options.new_game
@options.table
@options.hosting
@options.client
def host(**given: Any) -> None:
    """Start a referee, and open a table or a tournament."""
    launcher, endpoint = _launcher(given), options.hosted(given)
    launcher.host(endpoint, options.hosted_game(given))


@main.command()
@options.new_game
@click.option("--side", default="", help="Yours against the computer, such as white or blue.")
@click.option("--watch", is_flag=True, help="Watch computers play each other.")
@options.client
def play(game: str | None, side: str, watch: bool, **given: Any) -> None:
    """Play alone, two at one keyboard, or against the computer. Opens no port."""
    launcher = _launcher(given)
    computers = [each.level for each in given.pop("computers")]
    problem, number = given["problem"], given["number"]
    asked = {name for name, value in given.items() if value} - {"problem", "number"}
    if problem and not (asked or computers or side or watch) and launcher.train(problem, number):
        return
    launcher.play(options.chosen_game(game, given), computers, watch, side)


@main.command()
@click.option(
    "--bot", type=options.player, metavar="PLAYER", help="Send this to play, as in match."
)
@options.visiting
def join(
    address: str | None, table: str | None, password: str, bot: "Player | None", **given: Any
) -> None:
    """Sit down at a host's table. With no address, find the host."""
    if bot:
        name, given["name"] = given["name"] or bot.name, None  # which is not the user's to remember
        _launcher(given).send_bot(bot, name, address, table, password)
    else:
        _launcher(given).join(address, table, password, watch=False)


@main.command()
@click.argument("game")
@click.argument("entrants", metavar="PLAYER PLAYER...", nargs=-1, type=options.player)
@click.option(
    "--games", type=click.IntRange(1), default=20, show_default=True, help="For each pair."
)
@options.seconds(0.1, "move")
@click.option("--jobs", type=click.IntRange(1, 256), help="Games at a time.  [default: one a core]")
@click.option("--seed", type=int, help="The same one gives the same openings and deals.")
@click.option("--save", type=click.Path(path_type=Path), help="A new record file for the games.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per game.")
@options.game_options
def match(game: str, entrants: tuple["Player", ...], **given: Any) -> None:
    """Play programs against each other, and rank them.

    A PLAYER is a level from 1 to 5, a function such as greedy.py:greedy, or a command such as
    "node bot.js", which reads a line of JSON for each move and prints the move. They run with your
    rights, in no sandbox.
    """
    from linkcable.match import run_match

    own = {
        name: given.pop(name) for name in ("games", "seconds", "jobs", "seed", "save", "as_json")
    }
    chosen = options.chosen_game(game, given)
    if not chosen:
        raise click.BadParameter("Name a game.", param_hint="GAME")
    run_match(chosen, list(entrants), **own)


@main.command()
@click.option("--wall", is_flag=True, help="Show every live board and the table, for a projector.")
@options.visiting
def watch(address: str | None, table: str | None, password: str, wall: bool, **given: Any) -> None:
    """Watch a host's game. With no address, find the host."""
    _launcher(given).join(address, table, password, watch=True, wall=wall)


@main.command("continue")
@click.option(
    "--computer",
    "computers",
    type=options.player,
    multiple=True,
    metavar="PLAYER",
    help="A bot of yours that has a seat in it, as you gave it before.",
)
@click.argument("number", required=False, type=click.IntRange(1))
@options.client
def resume(number: int | None, **given: Any) -> None:
    """Take up an unfinished game: 1 is the latest."""
    _launcher(given).resume(number)


@main.command()
@options.hosting
def serve(**given: Any) -> None:
    """Run the referee alone, with a log."""
    from linkcable.launch import serve

    serve(options.hosted(given))


@main.command()
@click.argument("name")
def release(name: str) -> None:
    """Free a name on this host, for whoever next asks for it."""
    from linkcable.client.profile.profile import data_folder
    from linkcable.hosting import FolderHosting

    FolderHosting(data_folder()).release(name)
    click.echo(f"The name {quoted(name)} is free again.")


@main.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@options.client
def replay(file: Path | None, **given: Any) -> None:
    """Step through a record file, or one of your past games."""
    _launcher(given).replay(file)


@main.command()
@options.record_file
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per game.")
def check(file: Path, as_json: bool) -> None:
    """Referee a record file.

    Prints a line per game. The exit status is 1 if any game is illegal.
    """
    from linkcable.check import check

    sys.exit(0 if check(options.games_in(file), as_json) else 1)


@main.command()
@options.record_file
@options.seconds(1.0, "game")
def hint(file: Path, seconds: float) -> None:
    """Suggest a move in each game's last position.

    Prints a line per game: the move, or "-" if the game is finished or illegal. The exit status is
    1 if any game is illegal.
    """
    from linkcable.check import hint

    sys.exit(0 if hint(options.games_in(file), seconds) else 1)


@main.command()
@options.record_file
@options.seconds(0.12, "move")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per move instead.")
def review(file: Path, seconds: float, as_json: bool) -> None:
    """Find the mistakes in a record file's games.

    Prints the games with comments added, and leaves the file as it is. An illegal game is printed
    as far as it is legal. The exit status is 1 if any game is illegal or cannot be reviewed.
    """
    from linkcable.review import print_reviews

    sys.exit(0 if print_reviews(options.games_in(file), seconds, as_json) else 1)


@main.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--results", is_flag=True, help="The latest tournament's table, as CSV.")
@click.option(
    "--tournament", type=click.IntRange(1), metavar="N", help="Which one, where 1 is the latest."
)
@click.option("--standings", is_flag=True, help="This host's standings, as CSV.")
@click.option("--since", default="", metavar="DATE", help="Only from this day, as 2027-01-31.")
@click.option("--until", default="", metavar="DATE", help="Only up to this day, and with it.")
def export(file: Path | None, **given: Any) -> None:
    """Write all your finished games as one record file.

    It goes to standard output, or to FILE if there is no such file yet.
    """
    from linkcable.export import export

    export(file, **given)
