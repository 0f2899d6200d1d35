"""The least that a prompt_toolkit board can be: 16x30 coloured cells and a cursor."""

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

COLOURS = ("fg:ansiblue", "fg:ansigreen", "fg:ansired")
keys = KeyBindings()
cursor = 5


@keys.add("left")
@keys.add("right")
def step(event: KeyPressEvent) -> None:
    global cursor
    cursor += 1 if event.key_sequence[0].key == "right" else -1


def cells() -> list[tuple[str, str]]:
    text = []
    for row in range(16):
        for column in range(30):
            number = (row + column) % 3
            style = "reverse" if (row, column) == (8, cursor) else COLOURS[number]
            text.append((style, f"{number + 1} "))
        text.append(("", "\n"))
    return text


if __name__ == "__main__":
    layout = Layout(Window(FormattedTextControl(cells, show_cursor=False)))
    Application(layout, key_bindings=keys, full_screen=True, mouse_support=True).run()
