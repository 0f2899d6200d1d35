"""Colours. Screens name what a thing is, and a theme says how that looks."""

from functools import cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Attrs, Style

from linkcable.client.tui.glyphs import as_ascii

# Text outside the boards keeps the terminal's own background, so its colours are mid-tones that
# read on both black and white. A name that a theme leaves out is drawn plain.
_MONO = {
    "strong": "bold",
    "dim": "dim",
    "accent": "bold",
    "good": "bold",
    "bad": "bold",
    "chosen": "reverse",
    "key": "bold",
    "shaded": "dim",
    "movable": "bold",
    "target": "bold",
    "inverse": "reverse",
    "cursor": "bold",
    "hex-cursor": "reverse",
    "critical": "bold",
    "burst": "reverse",
    "on-line": "underline",
    "cell-cursor": "reverse",
    "hidden": "dim",
    "flag": "bold nodim",
    "boom": "bold underline",
    "hinted": "bold underline nodim",
    "odds": "italic",
    "odds2": "underline",
    "safe": "bold nodim",
    **dict.fromkeys(("gold", "silver", "bronze"), "reverse"),
}
_NUMBERS_16 = ("blue", "green", "red", "magenta", "red bold", "cyan", "black", "black bold")
_BASIC = _MONO | {
    "accent": "ansicyan bold",
    "good": "ansigreen bold",
    "bad": "ansired bold",
    "lcd": "ansiblack bg:ansigray",
    "qr": "ansiblack bg:ansiwhite",
    "light": "bg:ansigray",
    "dark": "bg:ansigreen",
    "trail": "bg:ansicyan",
    "picked": "bg:ansiyellow",
    "label": "ansiblack",
    "black": "ansiblack",
    "white": "ansiwhite",
    "movable": "ansibrightyellow",
    "target": "ansibrightyellow bold",
    "cursor": "ansired bold",
    "seat0": "ansired",
    "seat1": "ansibrightblue",
    "seat2": "ansigreen",
    "seat3": "ansimagenta",
    "seat4": "ansiyellow",
    "seat5": "ansibrightmagenta",
    "hidden": "ansigray bg:ansibrightblack",
    "open": "ansiblack bg:ansigray",
    "cell-cursor": "ansiblack bg:ansibrightyellow",
    "flag": "ansibrightred bold",
    "boom": "ansiwhite bg:ansired",
    "hinted": "ansiblack bg:ansibrightgreen",
    "ice": "ansicyan",
    "odds": "ansiwhite nodim",
    "safe": "ansiblack bg:ansigreen",
    "mined": "ansibrightred",
    "frozen": "bg:ansicyan",
    "gold": "ansiblack bg:ansibrightyellow",
    "gold-ink": "ansibrightyellow",
    "silver": "ansiblack bg:ansigray",
    "bronze": "ansiblack bg:ansiyellow",
    **{f"n{n}": f"ansi{colour}" for n, colour in enumerate(_NUMBERS_16, 1)},
}
_NUMBERS = ("0000ff", "008700", "d70000", "000087", "870000", "008787", "000000", "585858")
_COLOUR = _BASIC | {
    "dim": "#808080",
    "accent": "#d75f00 bold",
    "good": "#00875f bold",
    "bad": "#d70000 bold",
    "chosen": "#ffffff bg:#af5f00 bold",
    "key": "#d75f00 bold",
    "lcd": "#262626 bg:#afaf87",
    "qr": "#000000 bg:#ffffff",
    "light": "bg:#ffd7af",
    "dark": "bg:#af875f",
    "trail": "bg:#afaf5f",
    "picked": "bg:#5faf5f",
    "pointed": "bg:#87afd7",
    "crown": "bg:#d78700 bold",
    "black-label": "bg:#808080",
    "white-label": "bg:#9e9e9e",
    "label": "#3a3a3a",
    "black": "#1c1c1c",
    "white": "#ffffff",
    "movable": "#005f00",
    "target": "#008700 bold",
    "cursor": "#000087 bold",
    "seat0": "#d70000",
    "seat1": "#0087ff",
    "seat2": "#00af00",
    "seat3": "#af5fd7",
    "seat4": "#d78700",
    "seat5": "#ff5faf",
    "burst": "#ffffff bg:#ff8700 bold",
    "land0": "#ffffff bg:#af0000",
    "land1": "#ffffff bg:#005faf",
    "land2": "#ffffff bg:#008700",
    "land3": "#ffffff bg:#8700af",
    "hex-cursor": "#000000 bg:#ffd75f",
    "hidden": "#6c6c6c bg:#8a8a8a",
    "hidden2": "bg:#949494",
    "open": "#000000 bg:#dadada",
    "open2": "bg:#e4e4e4",
    "cell-cursor": "bg:#ffd75f",
    "flag": "#af0000 bold",
    "boom": "#ffffff bg:#d70000",
    "hinted": "#000000 bg:#87d787",
    "ice": "#0087d7",
    "graph": "#444444 bg:#d0d0d0",
    "graph-here": "#af5f00 bg:#ffd7af",
    "odds": "#121212",
    "odds2": "#ffffff",
    "safe": "#005f00 bg:#87af87",
    "mined": "#870000 bg:#af8787",
    "frozen": "bg:#87afd7",
    "gold": "#262626 bg:#ffd75f",
    "gold-ink": "#d7af00",
    "silver": "#262626 bg:#d0d0d0",
    "bronze": "#262626 bg:#d7875f",
    **{f"n{n}": f"#{colour} bold" for n, colour in enumerate(_NUMBERS, 1)},
}
_COLOUR |= {
    f"{fill}-ink": _COLOUR[fill].partition("bg:")[2]
    for fill in ("land0", "land1", "land2", "land3", "burst", "hinted", "hex-cursor")
}
_LCD = _MONO | {
    "": "#1c1c1c bg:#afd7af",
    "dim": "#5f875f",
    "shaded": "#5f875f",
    "label": "#444444",
    "hidden": "#3a3a3a bg:#87af87",
    "hidden2": "bg:#5faf87",
    "flag": "#1c1c1c bold",
    "trail": "bg:#87af87",
    "picked": "bg:#5faf87",
    "lcd": "reverse",
    "qr": "#000000 bg:#ffffff",
    "case": "#d0d0d0 bg:#303030 noreverse",
    "case-key": "#ffd700 bg:#303030 bold",
}
"""Dark dots on a liquid crystal display, in a case with yellow and grey legends."""
THEMES = {"colour": _COLOUR, "lcd": _LCD, "basic": _BASIC, "mono": _MONO}


class Theme:
    def __init__(self, name: str, ascii: bool, depth: ColorDepth) -> None:
        if depth == ColorDepth.DEPTH_1_BIT:
            name = "mono"
        elif name not in THEMES:
            name = "basic" if depth == ColorDepth.DEPTH_4_BIT else "colour"
        self.name, self.ascii, self.depth = name, ascii, depth
        self._looks = THEMES[name]
        self.attrs = cache(self._attrs)

    def _attrs(self, style: str) -> Attrs:
        """`style` is names separated by spaces, and the later ones win."""
        looks = " ".join(self._looks.get(name, "") for name in ("", *style.split()))
        return Style([]).get_attrs_for_style_str(looks)

    @property
    def is_one_colour(self) -> bool:
        """Whether things must differ by shape alone."""
        return self.name in ("mono", "lcd")

    def glyphs(self, text: str) -> str:
        return as_ascii(text) if self.ascii else text
