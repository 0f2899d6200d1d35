"""Puts a table in words: all of it on arrival, and then what changes."""

from linkcable.client.app import wording
from linkcable.client.app.screens.table import TableScreen
from linkcable.protocol.replies import Scene


class TableNarrator:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._table: object = None
        self._scene: Scene | None = None
        self._told = 0
        self._board = ""
        self._hint: str | None = None
        self._has_ended = False

    @property
    def is_asked(self) -> bool:
        return self._screen.table.question is not None

    def news(self) -> list[str]:
        screen, table = self._screen, self._screen.table
        if table is not self._table:
            return self._arrival()
        lines = [table.words(line) for line in table.lines[self._told :]]
        self._told = len(table.lines)
        if lines and (table.view.turn is not None or str(table.view) != self._board):
            lines += self.board(in_full=False)
        lines += self._changes()
        if screen.board.hinted not in (None, self._hint):
            lines.append(wording.hint(str(screen.board.hinted)))
        self._hint = screen.board.hinted
        if table.record and not self._has_ended:
            self._has_ended = True
            lines += [*table.view.summary(table.names, self._at), table.record.result]
        return lines

    def board(self, *, in_full: bool = True) -> list[str]:
        table, view = self._screen.table, self._screen.table.view
        self._board = str(view)
        lines = [
            *self._board.splitlines(),
            *(view.summary(table.names, self._at) if in_full else ()),
        ]
        if view.turn is not None:
            left = view.time_left(view.turn, self._at)
            clock = "" if left is None else f" {wording.clock(left)} left."
            lines.append(wording.turn(table)[0] + clock)
        return lines

    def moves(self) -> list[str]:
        return [self._screen.table.words(line) for line in self._screen.table.lines]

    def people(self) -> list[str]:
        table, lines = self._screen.table, []
        for seat, player in enumerate(table.scene.players):
            notes = [side for side in table.kind.sides[seat : seat + 1] if side != player.name]
            notes += ["you"] if table.seats == [seat] else []
            if player.half_points:
                notes.append(f"score {wording.score(player.half_points)}")
            note = f" ({', '.join(notes)})" if notes else ""
            lines.append(f"Seat {seat + 1}: {player.name}{note}")
        return [*lines, wording.watchers(table)] if table.scene.watching else lines

    @property
    def _at(self) -> int:
        return self._screen.table.at(self._screen.context.now())

    def _arrival(self) -> list[str]:
        table = self._table = self._screen.table
        self._told = len(table.lines)
        self._scene = None
        self._has_ended = table.record is not None
        if table.stage == "waiting" and table.snapshot.in_tournament:
            return []
        lines = [
            f"{table.title}, at table {table.code}.",
            *wording.house_rules(table),
            *self.people(),
        ]
        if table.stage == "waiting":
            return lines + self._invitation() if table.has_room else lines
        lines += self.moves()
        if table.seats and not table.lines:
            lines.append(f"Moves look like {table.kind.example}. Type help for the rest.")
        lines += [*self.board(), *self._changes()]
        return [*lines, table.record.result] if table.record else lines

    def _invitation(self) -> list[str]:
        table, invitation = self._screen.table, self._screen.invitation
        lines = wording.awaited(table)
        if invitation.command:
            lines.append(f"{wording.WAITING}. They can type: {invitation.command}")
            lines.append(f"Or they can open {invitation.page} in a browser.")
        if len(table.seating) > 1 and table.scene.owner == table.snapshot.name:
            lines.append("Type start when everyone has sat down.")
        return lines

    def _changes(self) -> list[str]:
        table, lines = self._screen.table, []
        before, scene = self._scene, table.scene
        self._scene = scene
        if scene is before:
            return []
        was_away = [each.name for each in before.players if not each.present] if before else []
        back = [each.name for each in scene.players if each.present and each.name in was_away]
        claimable = scene.claimable and not (before and before.claimable)
        being_seated = table.snapshot.in_tournament and not table.moves
        if table.stage == "playing" and not being_seated:
            if table.away and (set(table.away) - set(was_away) or back or claimable):
                lines.append(wording.absence(table))
            lines += [f"{name} is back." for name in back]
        clocks = {seat for seat, _ in scene.forfeits}
        was_urgent = before and (before.held, {e for e, _ in before.forfeits}) == (
            scene.held,
            clocks,
        )
        if not was_urgent and (urgent := wording.forfeit(table, self._screen.context.now())):
            lines.append(urgent[0])
        if scene.offer and not (before and before.offer and before.offer.id == scene.offer.id):
            answer = " Type accept or decline." if table.question else ""
            lines.append(wording.offer(table, scene.offer) + answer)
        return lines
