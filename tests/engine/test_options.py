import pytest

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Refusal
from linkcable.engine.options import typed


def chosen(game, **texts):
    kind = find_game(game)
    return kind.choose_options(typed(kind.declared, texts))


@pytest.mark.parametrize("word", ["off", " OFF ", "no", "False", "0", "on", "Yes", "true", "1"])
def test_a_switch_means_what_it_says(word):
    on = word in ("on", "Yes", "true", "1")
    assert chosen("mines", sudden_death=word)["sudden_death"] is on


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"sudden_death": "maybe"}, "takes on or off"),
        ({"sudden_death": ""}, "takes on or off"),
        ({"mines": "0"}, "cannot have mines set to 0"),
        ({"mines": "-1"}, "whole number"),
        ({"no_guess": "off"}, "cannot have no guess set to off"),
        ({"players": "1", "sudden_death": "on"}, "needs more than one player"),
    ],
)
def test_what_cannot_be_honoured_is_refused(texts, cause):
    with pytest.raises(Refusal, match=cause):
        chosen("mines", **texts)


@pytest.mark.parametrize(
    "text", ['[FEN "B:W18:B14"]', "[FEN B:W18:B14]", ' [fen "b:w18:b14."] ', "[FEN “B:W18:B14”]"]
)
def test_a_whole_fen_tag_can_be_pasted(text):
    assert chosen("checkers", fen=text)["fen"] == "B:W18:B14"
