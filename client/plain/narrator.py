"""Prints what has changed on the navigator's screens, as lines of text."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from linkcable.client.app import standings, wording
from linkcable.client.app.actions import Action, Menu
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.notices import Notice
from linkcable.client.app.screen import ListScreen, Screen
from linkcable.client.app.screens.lobby import LobbyScreen, TableRow
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.screens.room import RoomScreen
from linkcable.client.app.screens.season import StandingsScreen
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.app.signals import Save
from linkcable.client.plain import tournament
from linkcable.client.plain.table import TableNarrator
from linkcable.client.profile.saving import save
from linkcable.engine.text import harmless, terminal_line
from linkcable.protocol.replies import Said, Tournament

LINES_REMEMBERED = 500
"""More than a chat holds. When lines are erased, an earlier one becomes the last again."""


class Narrator:
    def __init__(self, navigator: ClientNavigator, out: TextIO) -> None:
        self._navigator, self._client, self._out = navigator, navigator.client, out
        self._clean = terminal_line if out.isatty() else harmless
        self._base: Screen | None = None
        self.table: TableNarrator | None = None
        self._open_tables: list[TableRow] = []
        self._tournament: Tournament | None = None
        self._printed: deque[Said] = deque(maxlen=LINES_REMEMBERED)
        self._trouble = False
        self._question = ""
        self._opened: list[str] = []
        """What was last printed of a dialog, or of a screen that is open over the base."""

    def say(self, *lines: str) -> None:
        if lines:
            print(*map(self._clean, lines), sep="\n", file=self._out, flush=True)

    def fingerprint(self) -> list[str]:
        return [wording.host_key(self._client.invitation)] if self._client.server.key else []

    def catch_up(self) -> None:
        """A screen that fails to be put in words is closed, like one that fails to draw."""
        navigator, lines = self._navigator, list[str]()
        with navigator.guard(screen=navigator.base):
            lines += self._link_news()
            lines += self._base_news()
            lines += tournament.news(self._client, self._tournament, navigator.context.now())
            self._tournament = self._client.room.tournament
            lines += self._question_news()
        with navigator.guard():
            lines += self._opened_news()
        self.say(*lines, *self._signals())

    def _link_news(self) -> list[str]:
        """A host may well leave once the game is over."""
        session, before = self._client.session, self._trouble
        self._trouble = bool(session.trouble)
        if self._trouble == before or session.ended or (session.table and session.table.record):
            return []
        return [wording.trouble(session) if self._trouble else "The link is back."]

    def _base_news(self) -> list[str]:
        base = self._navigator.base
        is_new, self._base = base is not self._base, base
        if is_new:
            self.table = TableNarrator(base) if isinstance(base, TableScreen) else None
        lines = self._chat_news(base) if isinstance(base, RoomScreen) else []
        if self.table:
            lines += self.table.news()
        elif isinstance(base, LobbyScreen):
            lines += self._lobby_news(base, in_full=is_new)
        elif isinstance(base, ListScreen) and is_new:
            lines += [base.empty, _choices(base.actions())]
        return lines

    def _chat_news(self, base: RoomScreen) -> list[str]:
        """Lines come one at a time. Those in a table's snapshot were said before we came."""
        line = base.chat[-1] if base.chat else None
        earlier = base.table.snapshot.chat if isinstance(base, TableScreen) else []
        if not line or any(line is each for each in (*earlier, *reversed(self._printed))):
            return []
        self._printed.append(line)
        return [wording.said(line)]

    def _lobby_news(self, lobby: LobbyScreen, *, in_full: bool) -> list[str]:
        tables, before = lobby.tables(), self._open_tables
        self._open_tables = [row for row in tables if row.is_open and row.players]
        lines = [
            f"Table {row.code}: {row.title}; {row.players}; {row.state}"
            + "; you have a seat" * row.is_own
            for row in (tables if in_full else [e for e in self._open_tables if e not in before])
        ]
        if not in_full:
            return lines
        return [
            *(lines or ["There are no tables yet."]),
            "Type sit TABLE, watch TABLE, new GAME or help.",
        ]

    def _question_news(self) -> list[str]:
        """An announcement is printed with the chat, and an offer with its table."""
        banner, before = self._navigator.banner(), self._question
        is_question = (
            banner and banner.actions[0].id != "hide" and not (self.table and self.table.is_asked)
        )
        self._question = banner.actions[0].ref if banner and is_question else ""
        if not banner or self._question in ("", before):
            return []
        return [f"{banner.text} {_choices(banner.actions)}"]

    def _opened_news(self) -> list[str]:
        before, self._opened = self._opened, self._describe_opened()
        return [] if self._opened == before else self._opened

    def _describe_opened(self) -> list[str]:
        dialog, top = self._navigator.dialog, self._navigator.top
        if isinstance(dialog, Menu):
            choices = (f"{n}. {each.label}" for n, each in enumerate(dialog.choices, 1))
            rows = (", ".join(row) for row in dialog.rows)
            return [dialog.title, *dialog.text.splitlines(), *rows, *choices, "Type a number."]
        if isinstance(dialog, Action):
            return [f"{dialog.asks}:"]
        if top is self._navigator.base:
            return []
        status = [top.status()[0]] if top.status()[0] else []
        if isinstance(top, StandingsScreen):
            rows_of_cells = (row.cells for row in standings.in_one_table(top.standings, top.only))
            return [", ".join(filter(None, cells)) for cells in rows_of_cells] or [top.empty]
        if isinstance(top, ListScreen):
            listed = [
                f"{row.subject}. " * (row.subject not in ("", *row.cells))
                + ", ".join(filter(None, row.cells))
                for row in top.rows
            ]
            return [*(listed or [top.empty]), *status, _choices(top.actions())]
        if isinstance(top, ReplayScreen):
            comments = (text for text, _ in top.comments())
            return [
                *str(top.board.view).splitlines(),
                *status,
                *comments,
                _choices(top.actions()),
            ]
        if isinstance(top, PracticeScreen):
            texts = (text for text, _ in top.practice.text)
            return [*str(top.practice.table.view).splitlines(), *texts, *status]
        return [
            top.title,
            *(f"{e.command} {e.usage}" for e in top.commands()),
            _choices(top.actions()),
        ]

    def _signals(self) -> list[str]:
        navigator, lines = self._navigator, []
        while navigator.context.signals:
            with navigator.guard():
                match navigator.context.signals.popleft():
                    case Notice(text):
                        lines.append(text)
                    case Save(record, notes):
                        lines.append(f"Saved as {save(record, Path(), notes)}.")
        return lines


def _choices(actions: Iterable[Action]) -> str:
    *words, last = [e.command for e in actions if e.offered and e.group != "cursor"]
    return f"Type {', '.join(words)} or {last}." if words else f"Type {last}."
