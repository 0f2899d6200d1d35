"""The model that front ends share, used with no front end."""

import subprocess
import sys

import pytest

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.forms import NewGameForm
from linkcable.client.app.study.replay import Replay
from linkcable.client.session.replica import Replica
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.layout import draw_table
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from tests.test_fourth_game import Nim


def test_a_resignation_in_the_middle_of_a_game_is_no_step_of_its_replay():
    acts = [Act("move", 0, "a1"), Act("retire", 1, "resigned"), Act("move", 2, "d4")]
    replay = Replay(lambda: 0, Record("colony", {"players": 3}, ["A", "B", "C"], acts=acts))
    replay.step(1)
    assert replay.status() == ("Move 1, Red a1.", "")
    replay.step(1)
    assert replay.status() == ("Move 1, Green d4. Unfinished.", "strong")


def test_a_form_passes_on_only_what_was_changed_and_refuses_what_cannot_be():
    form = NewGameForm(local=False, may_organise=True)

    def change(**values):
        for name, value in values.items():
            form.set(next(field for field in form.fields() if field.name == name), value)

    change(game="Minesweeper", size="expert", open_boards=False)
    assert form.submit().options == {"size": "expert"}
    assert [form.text(field) for field in form.fields()[2:4]] == ["expert", "99"]
    change(game="Colony")
    change(game="Minesweeper", players=1, mines=130)
    assert form.text(form.fields()[2]) == "7x10"
    change(game="Checkers", fen="B:W18:B")
    with pytest.raises(Refusal):
        form.submit()


def test_a_game_with_no_model_and_no_drawing_is_shown_as_text(monkeypatch):
    monkeypatch.setitem(GAMES, "nim", Nim)
    model = model_for(Replica.before(Record("nim", {}, ["A", "B"])))
    canvas = Canvas.blank(80, 24, 0, False)
    assert draw_table(canvas, model)
    assert "|" * 7 in "".join(char for row in canvas.frame.rows for char, _ in row)
    with pytest.raises(Refusal, match="such as 1 or 2"):
        model.pick(0)


def test_the_model_loads_no_front_end_and_nothing_that_saves_records():
    code = "import sys, linkcable.client.app.client_navigator; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    for name in ("prompt_toolkit", "client.tui", "client.plain", "profile.saving"):
        assert name not in loaded
