"""Terminals that lack our glyphs, draw them wide, or send an emoji in halves."""

from pathlib import Path

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from linkcable.client.tui import glyphs
from linkcable.client.tui.presses import Decoder, Paste

ASKED = b"\x1b[6n"
CHINESE = "\u4f60\u597d"


def in_console_fonts(text):
    """Code page 437 and these few are all in WGL4."""
    return all(char.encode("cp437", "ignore") or char in "●○▲►◄♦←↑→↓…" for char in text)


def test_every_glyph_has_a_substitute_in_the_consoles_fonts():
    used = "".join(path.read_text("utf-8") for path in Path(glyphs.__file__).parent.rglob("*.py"))
    assert not in_console_fonts(used)
    assert [
        char for char in set(used.translate(glyphs.CONSOLE)) if not in_console_fonts(char)
    ] == []


@pytest.mark.parametrize(
    ("platform", "name", "value", "expected"),
    [
        ("win32", "TERM", "", glyphs.CONSOLE),
        ("win32", "WT_SESSION", "1", {}),
        ("win32", "TERM_PROGRAM", "vscode", {}),
        ("linux", "TERM", "linux", glyphs.CONSOLE),
        ("darwin", "TERM", "xterm-256color", {}),
    ],
)
def test_only_a_systems_own_console_gets_substitutes(monkeypatch, platform, name, value, expected):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", {name: value})
        patch.setattr("sys.platform", platform)
        assert glyphs.for_this_terminal() == expected


def test_a_console_is_sent_only_glyphs_that_it_has(terminal):
    player = terminal("play checkers", size=(131, 40), TERM="linux")
    player.expect("Black to move")
    assert "█" in player.text and in_console_fonts(player.output.decode(errors="ignore"))


@pytest.mark.parametrize(("column", "wide"), [(5, False), (6, True), (9, True)])
def test_where_glyphs_are_wide_boards_are_ascii_and_chat_is_kept(host, column, wide):
    ann, _ = host("checkers --computer 1")
    ann.expect("Your move")
    assert ann.output.count(ASKED) == 1
    ann.type(f"\x1b[2;{column}Rc")
    ann.expect("Say:")
    ann.type(f"{CHINESE}\r")
    ann.expect(f"<ann> {CHINESE}")
    ann.until(lambda: ann.text.replace(CHINESE, "").isascii() == wide and "Say:" not in ann.text)
    assert ("/###\\" in ann.text) == wide


def test_an_emoji_that_comes_in_utf_16_halves_is_one_character():
    decoder, presses = Decoder(), []
    parser = Vt100Parser(lambda key: presses.append(decoder.press(key)))
    parser.feed("a\ud83d\ude00b\x1b[200~c\ud83d\ude00\x1b[201~")
    assert [*filter(None, presses)] == ["a", "\U0001f600", "b", Paste("c\U0001f600")]
