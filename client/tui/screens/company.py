"""The people at a table: waiting for them, adding a computer, and removing a nuisance."""

from linkcable.client.model import wording
from linkcable.client.session.replica import Replica
from linkcable.client.tui.canvas import Canvas, width_of
from linkcable.client.tui.ui import UI
from linkcable.client.tui.widgets import Dialog, confirm
from linkcable.client.visit import Visit
from linkcable.protocol.requests import Remove

LEVEL_NAMES = {1: "beginner", 2: "casual", 3: "steady", 4: "strong", 5: "its very best"}


def draw_waiting(body: Canvas, board: Canvas, visit: Visit, table: Replica) -> None:
    seated, seats = len(table.names), table.seating[-1]
    lines = [("Setting up...", "")]
    if seated < seats and not visit.is_local:
        lines = [
            ("In another terminal, here or on your network:", ""),
            ("", ""),
            (visit.invitation, "accent"),
            ("", ""),
        ]
        if table.snapshot.private:
            lines.append((f"This table is private. Its code is {table.code}.", ""))
        lines += [(rule, "") for rule in wording.house_rules(table)]
        lines.append((f"{seated} of {seats} seats taken.", "dim"))
        if len(table.seating) > 1 and seated >= table.seating[0]:
            owner = table.scene.owner
            who = "Press s to start" if owner == table.snapshot.name else f"{owner} starts"
            lines.append((f"{who} when everyone is here.", "strong"))
    width = max(width_of(text) for text, _ in lines) + 4
    if width > board.width:  # then keep to the left of the panel, as far as there is room
        board = body.part(max(0, board.left + board.width - width), 0, width)
    title = "Waiting for players" if len(lines) > 1 else ""
    inside = board.middle(width, len(lines) + 2).box(title)
    for y, (text, style) in enumerate(lines):
        inside.centre(y, text, style)


async def choose_level(ui: UI) -> int | None:
    rows = [[str(level), name] for level, name in LEVEL_NAMES.items()]
    index = await ui.show(Dialog(ui, "Computer's level", "", rows, [row[0] for row in rows]))
    return None if index is None else list(LEVEL_NAMES)[index]


async def show_people(ui: UI, visit: Visit, table: Replica, in_charge: bool) -> None:
    scene = table.scene
    rows = [[each.name, "playing" if each.present else "away"] for each in scene.players]
    # Only the first spectators are named, but a nuisance among the rest will have spoken.
    watchers = dict.fromkeys([*scene.watchers, *(line.name for line in table.chat if line.name)])
    rows += [[name, "watching"] for name in watchers if name not in table.names]
    text = f"Table {table.code}, {scene.watching} watching. Others join with:\n{visit.invitation}"
    await offer_removal(ui, visit, text, rows, in_charge)


async def offer_removal(
    ui: UI, visit: Visit, text: str, people: list[list[str]], in_charge: bool
) -> None:
    text += "\nChoose someone to remove them." * (in_charge and bool(people))
    index = await ui.show(Dialog(ui, "Who is here", text, [["Back"], *people]))
    if index and in_charge:
        name, table = people[index - 1][0], visit.session.table
        myself = name == (table.snapshot.name if table else visit.session.name)
        if not myself and await confirm(ui, f"Remove {name}?", "", "Remove", "No"):
            visit.session.send(Remove(name))
