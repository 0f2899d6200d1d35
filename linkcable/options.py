"""The command line's options. Those of the games and the limits come from their declarations."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from linkcable.client.endpoint import Hosted
from linkcable.engine.catalog import DEFAULT_GAME, GAMES, find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.options import Option, Options, typed
from linkcable.engine.text import printable
from linkcable.protocol.address import DEFAULT_PORT, Address
from linkcable.protocol.requests import LONGEST_BREAK, MOST_ROUNDS, USUAL_BREAK
from linkcable.server.limits import Limits

if TYPE_CHECKING:
    from linkcable.client.app.goals import NewGame
    from linkcable.client.player import Player
    from linkcable.engine.records.reader import Entry

F = TypeVar("F", bound=Callable[..., Any])


def _together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _declared() -> list[Callable[[Any], Any]]:
    """One option for each name that any game declares. The game that is chosen reads its value."""
    games: dict[str, dict[str, list[str]]] = {}
    """By an option's name, and then by its help."""
    flags: set[str] = set()
    for game in GAMES.values():
        for option in game.declared:
            games.setdefault(option.name, {}).setdefault(_help(option), []).append(game.title)
            flags |= {option.name} if isinstance(option.default, bool) else set()
    return [
        click.option(
            f"--{name.replace('_', '-')}",
            is_flag=name in flags,
            default=None,
            help=" ".join(f"{', '.join(titles)}: {text}." for text, titles in helps.items()),
        )
        for name, helps in games.items()
    ]


def _help(option: Option) -> str:
    if not isinstance(choices := option.choices, range):
        return option.help
    return f"{option.help} ({choices[0]} to {choices[-1]}, usually {option.default})"


def _limits(
    context: click.Context, _: click.Parameter, settings: tuple[str, ...]
) -> dict[str, int]:
    if "list" in settings:
        for each in fields(Limits):
            click.echo(f"{each.name}={each.default}: {each.metadata['help']}.")
        context.exit()
    names, limits = [each.name for each in fields(Limits)], {}
    for setting in settings:
        name, _equals, value = setting.replace("-", "_").partition("=")
        if name not in names or not value.isdecimal() or not 0 < int(value[:12]) < 2**31:
            raise click.BadParameter(f"give NAME=NUMBER, where NAME is one of {', '.join(names)}.")
        limits[name] = int(value)
    return limits


def player(text: str) -> "Player":
    from linkcable.client.player import Player

    try:
        return Player.read(text)
    except Illegal as error:
        raise click.BadParameter(printable(str(error))) from None


def seconds(default: float, each: str) -> Callable[[F], F]:
    def checked(context: click.Context, option: click.Parameter, seconds: float) -> float:
        if not seconds > 0:  # NaN is inside every range
            raise click.BadParameter("Give a number of seconds.", param_hint="--seconds")
        return seconds

    return click.option(
        "--seconds",
        type=click.FloatRange(0, 3600, min_open=True),
        default=default,
        show_default=True,
        callback=checked,
        help=f"Thinking time for each {each}.",
    )


record_file = click.argument("file", type=click.Path(path_type=Path, readable=False))
password = click.option(
    "--password", default="", envvar="LINKCABLE_PASSWORD", help="The host's password."
)
client = _together(
    click.option("--name", help="Your name, as others see it. It is remembered."),
    click.option("--plain", is_flag=True, help="Play line by line, not full-screen."),
    click.option(
        "--theme",
        type=click.Choice(["auto", "colour", "lcd", "basic", "mono"], case_sensitive=False),
        help="The colours. They are remembered.",
    ),
    click.option("--ascii", is_flag=True, help="Draw with ASCII only."),
)
hosting = _together(
    click.option("--bind", help="Listen on this address only."),
    click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True),
    password,
    click.option("--no-password", is_flag=True, help="Drop the password of unfinished games."),
    click.option("--no-chat", is_flag=True, help="Let only hosts speak."),
    click.option(
        "--hostname",
        "hostnames",
        multiple=True,
        metavar="NAME",
        help="A DNS name by which browsers reach this machine. May be repeated.",
    ),
    click.option(
        "--limit",
        "limits",
        multiple=True,
        metavar="NAME=N",
        callback=_limits,
        help="Change one of the referee's limits. --limit list shows them.",
    ),
)
visiting = _together(
    click.argument("address", required=False),
    click.option("--table", metavar="CODE", help="Go straight to this table."),
    password,
    client,
)
game_options = _together(*_declared())
new_game = _together(
    click.argument("game", required=False),
    click.option(
        "--computer",
        "computers",
        type=player,
        multiple=True,
        metavar="PLAYER",
        help="Add a level from 1 to 5, a FILE.py:FUNCTION or a command. May be repeated.",
    ),
    game_options,
    click.option(
        "--problem",
        type=click.Path(path_type=Path),
        help="Train on a file's problems or, with other options, start from one.",
    ),
    click.option("--number", type=click.IntRange(1), help="Which problem in that file."),
)
table = _together(
    click.option("--private", is_flag=True, help="Keep the table out of the lobby; it has a code."),
    click.option("--side", default="", help="Yours, such as white or blue."),
    click.option("--tournament", is_flag=True, help="Run rounds for everyone who joins."),
    click.option("--rounds", type=click.IntRange(1, MOST_ROUNDS), help="A tournament's rounds."),
    click.option(
        "--break",
        "pause",
        type=click.IntRange(0, LONGEST_BREAK),
        metavar="SECONDS",
        help=f"The time between rounds.  [default: {USUAL_BREAK}]",
    ),
    click.option("--watch", is_flag=True, help="Do not play yourself."),
)


def hosted_game(given: dict[str, Any]) -> "NewGame | None":
    """From the options of `new_game` and `table`. None if nothing at all was asked for."""
    from linkcable.client.app.goals import NewGame, Rounds, seat_of

    names = ("game", "computers", "private", "tournament", "rounds", "pause", "watch")
    name, computers, private, tournament, rounds, pause, watch = map(given.pop, names)
    if (side := given.pop("side")) and (tournament or watch):
        raise Illegal("--side cannot go with --tournament or --watch.")
    if not tournament and (rounds or pause is not None):
        raise Illegal("--rounds and --break are for a tournament: add --tournament.")
    if tournament and private:
        raise Illegal("A tournament cannot be private. Keep others out with --password.")
    chosen = chosen_game(name, given)
    if not (chosen or computers or private or tournament or watch or side):
        return None
    name, options = chosen or (DEFAULT_GAME, {})
    game = NewGame(name, options, private, "none" if watch else "one", [e.level for e in computers])
    kind = find_game(name)
    if tournament:
        kind.tournament_options(options)
        game.tournament = Rounds(rounds or 0, USUAL_BREAK if pause is None else pause)
        return game
    seats = kind.seating(kind.choose_options(options))[-1]
    if len(computers) > (room := seats - (not watch)):
        raise Illegal(f"This game of {kind.title} has room for {room} besides you.")
    game.seat = seat_of(kind, seats, side)
    return game


def hosted(given: dict[str, Any]) -> Hosted:
    """Take the options of `hosting` out of `given`."""
    password, drop = given.pop("password"), given.pop("no_password")
    typed_in = click.get_current_context().get_parameter_source("password")
    if drop and typed_in == click.core.ParameterSource.COMMANDLINE:
        raise Illegal("Give either --password or --no-password.")
    password = "" if drop else password
    return Hosted(
        bind=given.pop("bind"),
        port=given.pop("port"),
        password=password,
        limits=given.pop("limits"),
        drop_password=drop,
        hostnames=tuple(
            Address.read(name).host.removesuffix(".") for name in given.pop("hostnames")
        ),
        has_chat=not given.pop("no_chat"),
    )


def chosen_game(game: str | None, given: dict[str, Any]) -> tuple[str, Options] | None:
    """The game and its options, or None if nothing at all was chosen."""
    problem, number = given.pop("problem", None), given.pop("number", None)
    if number and not problem:
        raise Illegal("--number chooses among the games of a file: add --problem FILE.")
    texts = {name: str(value) for name, value in given.items() if value not in (None, False)}
    if not (game or texts or problem):
        return None
    kind = find_game(game or DEFAULT_GAME)
    start = _problem(problem, number or 1) if problem else {}
    return kind.name, start | typed(kind.declared, texts)


def games_in(path: Path) -> Iterator["Entry"]:
    from linkcable.reading import read_file

    return read_file(path)


def _problem(path: Path, number: int) -> Options:
    for entry in games_in(path):
        if entry.number == number:
            if not entry.record:
                raise Illegal(str(entry.error))
            record = entry.record
            view = find_game(record.game).view(record.opening().options, len(record.players), None)
            if start := view.as_start():
                return start
            raise Illegal(f"Game {number} of {path} has no position to play from.")
    raise Illegal(f"{path} has no game {number}.")
