"""The navigator, with no socket, pty or browser: what shows, what interrupts, what is offered."""

import re

import pytest

from linkcable.client.app.actions import Action
from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.client.app.goals import JoinGoal
from linkcable.client.app.navigator import FAULT, GONE
from linkcable.client.app.notices import Notice
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.plain import commands
from linkcable.client.tui.presses import Click
from linkcable.client.tui.screens.table import TableView

ONE_MOVE = "checkers fen=B:W18:B14"


def names(person):
    return [screen.name.split()[0] for screen in person.navigator.screens]


def test_from_the_lobby_through_a_tournament_a_review_and_an_interruption_to_the_podium(world):
    ann, bob, cy, di = people = [world.person(name) for name in ("ann", "bob", "cy", "di")]
    ann.press("new").perform("set:tournament", "on").perform("set:fen", "B:W18:B14")
    ann.perform("set:rounds", "2").perform("set:break", "60").press("submit")
    world.wait(1)
    assert [names(each) for each in people] == [["tournament"]] * 4
    for each in (bob, cy, di):
        each.press("enter")
    world.wait(1)
    ann.press("start")
    world.wait(6)
    for each in people:
        if each.screen.is_own_turn:
            each.perform("move", "14x23")
    bob.press("review")
    world.wait(50)
    assert names(bob) == ["tournament", "replay"] and bob.screen.replay.review.done
    assert re.search(r"Round 2 of 2 starts in 1\d s", bob.navigator.status()[0])

    cy.press("last_game", "play_on", "level-1")
    world.wait(1)
    assert cy.screen.table.snapshot.private
    assert all("Round 2 of 2 starts in" in drawn for drawn in (cy.terminal(), cy.html()))
    di.press("say").type(*"one mom")
    world.wait(10)
    assert [names(each) for each in people] == [["table"]] * 4
    assert "Say: one moment" in di.type(*"ent").terminal()
    di.type("escape")

    for each in people:
        if each.screen.is_own_turn:
            each.perform("move", "14x23")
    world.wait(7)
    champion = ann.screen.entrants()[0]
    assert champion.points == "2"
    for each in people:
        assert names(each) == ["tournament"]
        assert f"{champion.name} wins the tournament" in each.terminal()
        assert "place1" in each.html()


def test_an_action_added_to_the_model_alone_works_in_all_three_front_ends(table, monkeypatch):
    def with_a_wave(screen):
        wave = Action("wave", "wave hello", lambda: waves.append(1) or Notice("You wave."), key="z")
        return [wave, *usual(screen)]

    usual, waves = TableScreen.actions, []
    monkeypatch.setattr(TableScreen, "actions", with_a_wave)
    ann, _ = table()
    assert "z wave hello" in ann.terminal()
    assert "You wave." in ann.type("z").terminal()

    [ref] = re.findall(r'data-do="([^"]+)"[^>]*><svg(?:(?!</button).)*wave hello', ann.html())
    assert "You wave." in ann.perform(ref, None, ann.navigator.seen).html()

    assert "wave       wave hello" in commands.help_lines(ann.navigator)
    ann.lines()
    commands.obey(ann.navigator, commands.resolve(ann.navigator, " Wave \n"))
    assert (ann.lines(), len(waves)) == ("You wave.\n", 3)


@pytest.mark.parametrize("first", ["checkers", "colony size=6", "mines size=16x30 players=2"])
@pytest.mark.parametrize("second", ["checkers", "colony size=2", "mines size=9x9 players=2"])
def test_a_table_can_change_to_any_game_under_a_spectator(world, table, first, second):
    ann, bob = table(first)
    eve = world.person("eve", JoinGoal(watch=True))
    world.wait(4)
    ann.press("resign", "yes").perform("change", second)
    bob.press("accept")
    world.wait(4)
    for each in (ann, bob, eve):
        assert each.screen.table.kind.name == second.split()[0]
        assert each.screen.board.focus in each.screen.board.cells
        assert FAULT not in each.terminal() + each.html() + each.lines()


@pytest.mark.parametrize("broken", ["hear", "tick", "actions", "status", "draw"])
def test_a_fault_in_a_screen_costs_neither_the_session_nor_the_seat(
    table, monkeypatch, caplog, broken
):
    ann, bob = table()
    with monkeypatch.context() as patch:
        screen = bob.screen
        if broken == "draw":
            patch.setattr(TableView, "draw", lambda *_: 1 / 0)
        else:
            patch.setattr(screen, broken, lambda *_: 1 / 0)
        ann.perform("move", "11-15")
        assert "could not be shown" in bob.terminal()
    assert "ZeroDivisionError" in caplog.text
    bob.press("retry").perform("move", "22-18")
    assert ann.screen.table.moves == 2


def test_a_fault_in_a_screen_that_was_opened_closes_only_that(table, monkeypatch, caplog):
    ann, _ = table(ONE_MOVE)
    ann.perform("move", "14x23").press("replay")
    monkeypatch.setattr(ann.screen.replay, "step", lambda *_: 1 / 0)
    ann.press("next")
    assert (names(ann), ann.notice) == (["table"], FAULT)


def test_an_answer_is_for_the_offer_that_was_seen(world, table):
    ann, bob = table()
    ann.perform("move", "11-15").press("takeback")
    bob.terminal()
    seen = bob.action("accept").ref
    ann.press("draw")
    bob.perform(seen)
    assert bob.notice == GONE and not bob.screen.table.record
    bob.terminal()
    assert not bob.type("y").screen.table.record, "The draw had only just appeared."
    world.wait(1)
    assert bob.type("y").screen.table.record.outcome.drawn


def test_a_double_tap_or_click_does_one_thing(world, table):
    ann, bob = table()
    ann.press("draw")
    decline = bob.action("decline").ref
    bob.perform(decline).perform(decline)
    assert not bob.notice and not ann.screen.table.scene.offer
    assert not ann.action("draw"), "It was declined, and nobody has moved since."

    ann.perform("move", "11-15").press("draw")
    hints = bob.terminal().splitlines()[-1]
    click = Click(hints.index("decline"), 23, "left")
    bob.type(click, click)
    assert not (bob.screen.table.scene.offer or bob.navigator.dialog or bob.notice)


def test_a_challenge_goes_to_the_person_who_was_seen(world):
    ann, bob, _ = (world.person(name) for name in ("ann", "bob", "cy"))
    world.wait(1)
    bob.close()
    world.wait(1)
    assert ann.perform("challenge:bob").notice == GONE
    assert ann.perform("challenge:cy").screen.title == "Challenge cy"


def test_challenges_wait_in_turn_and_outlast_a_link(world):
    ann, bob, cy = (world.person(name) for name in ("ann", "bob", "cy"))
    ann.perform("challenge", "cy colony")
    bob.perform("challenge", "cy checkers")
    assert not ann.action("computer")
    cy.close()
    cy = world.person("cy")
    assert cy.navigator.banner().text == "ann challenges you to Colony size 4."
    assert [row.is_open for row in cy.screen.tables()] == [True, True]
    ann.press("lobby")
    assert cy.navigator.banner().text == "bob challenges you to Checkers."
    assert cy.type("y").screen.table.names == ["bob", "cy"]
    assert not cy.navigator.banner()


def test_the_form_keeps_what_means_the_same_in_another_game(world):
    ann = world.person("ann").press("new")
    for field, value in [("private", "on"), ("clock", "3+2"), ("game", "Colony"), ("size", "6")]:
        ann.perform(f"set:{field}", value)
    assert ann.screen.form.submit().options == {"clock": "3+2", "size": 6}
    ann.perform("set:game", "Minesweeper").press("submit")
    assert ann.screen.table.snapshot.private and ann.screen.table.options["size"] == "16x16"


def test_someone_who_is_out_is_not_asked(table):
    ann, bob, cy = table("colony players=3", "ann bob cy")
    cy.press("resign", "yes")
    ann.perform("move", "a1").press("takeback")
    assert bob.action("accept") and not cy.action("accept")


def test_a_rematch_brings_back_a_computer_that_was_let_go(world):
    ann = world.person("ann").perform("new", ONE_MOVE).perform("computer", "1")
    world.wait(1)
    code = ann.perform("move", "14x23").screen.table.code
    ann.close()
    world.wait(35)
    ann = world.person("ann", JoinGoal(table=code)).press("rematch")
    world.wait(1)
    assert (ann.screen.table.round, ann.screen.table.names) == (2, ["CPU 1", "ann"])


def test_a_rematch_can_start_without_a_racer_who_never_answers(world, table):
    ann, bob, cy = table("mines players=3 size=9x9", "ann bob cy")
    world.wait(4)
    ann.press("resign", "yes")
    bob.press("resign", "yes").press("rematch")
    assert not bob.action("start")
    cy.press("accept")
    assert 'data-do="start"' in bob.html()
    bob.press("start")
    world.wait(1)
    assert sorted(bob.screen.table.names) == ["bob", "cy"] and not ann.screen.table.seats


def test_a_review_can_be_saved(table):
    ann, _ = table(ONE_MOVE)
    assert 'data-do="save"' in ann.perform("move", "14x23").press("review").html()


def test_neither_an_untouched_board_nor_a_practice_game_captures_an_arrival(world, table):
    ann, bob = table()
    ann.perform("move", "11-15").press("resign", "yes", "replay", "play_on", "level-1")
    bob.perform("new", "mines players=1")
    world.wait(1)
    assert ann.screen.table.in_play and bob.screen.table.in_play
    for each in (ann, bob):
        each.close()
        assert names(world.person(each.name)) == ["lobby"]


@pytest.mark.parametrize("cell", ["c3", "g7", "i9", "h2"])
def test_the_name_of_any_hex_can_just_be_typed(table, cell):
    ann, bob = table("colony size=9")
    assert "Say" not in ann.type(*cell).terminal()
    ann.type("enter")
    assert bob.screen.table.move_rows == [{0: cell}]
    ann.type(*"c3 more", "enter")
    assert bob.screen.chat[-1].text == "3 more"


def test_a_refused_line_goes_back_into_its_box(table):
    ann, _ = table()
    ann.perform("say", line := "x" * 201)
    assert ann.page.take_signals()["unsent"] == [("say", line)]
    ann.perform("move", "11-19")
    assert ann.page.take_signals()["unsent"] == [("move", "11-19")]


def test_chat_crosses_a_takeback_but_a_tap_does_not(table):
    ann, bob = table()
    ann.perform("move", "11-15").press("takeback")
    seen = bob.navigator.seen
    bob.press("accept").perform("say", "go on then", seen)
    assert ann.screen.chat[-1].text == "go on then"
    assert bob.perform("tap", str(CELL_OF[22]), seen).notice == GONE


@pytest.mark.parametrize("text", ["❤️", "🤷‍♂️", "🩷", "می‌خواهم", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"])
def test_names_and_chat_arrive_as_typed(world, text):
    ann, bob = world.person(text), world.person("bob")
    ann.perform("say", f"so {text}")
    assert (bob.screen.chat[-1].name, bob.screen.chat[-1].text) == (text, f"so {text}")
    assert f"<bdi>so {text}</bdi>" in bob.html() and not ann.notice
    assert f"so {text}" in bob.lines()


@pytest.mark.parametrize("twin", ["a\u200dnn", "ann\ufe0f", "\u2060ANN", "an\u00adn"])
def test_an_invisible_difference_makes_no_new_name(world, twin):
    world.person("ann")
    assert world.person(twin).session.name == f"{twin} #2"


def test_right_to_left_names_keep_their_places_in_a_sentence(table):
    dan, _ = table(names="דב תמר")
    dan.perform("move", "11-15")
    assert "\u2068דב\u2069: 11-15. \u2068תמר\u2069 to move." in dan.html()
    assert "דב\u200e: 11-15. תמר\u200e to move." in dan.terminal()


def test_typing_at_a_prompt_that_is_cut_short_never_runs_as_keys(world, table):
    ann, bob = table()
    ann.press("resign", "yes", "rematch").perform("past").type(*"/s")
    bob.press("accept")
    assert not ann.type(*"quare", "enter").screen.table.record and not ann.navigator.dialog


def test_an_offer_is_shown_above_an_open_prompt(table):
    ann, bob = table()
    ann.terminal()
    ann.type(*"cso")
    bob.press("draw")
    assert "bob offers a draw." in ann.terminal() and "You offer a draw." in bob.terminal()


def test_a_spectator_can_take_a_free_seat(world):
    ann = world.person("ann").perform("new", "checkers")
    world.person("bob", JoinGoal(watch=True)).press("take_seat")
    assert ann.screen.table.names == ["ann", "bob"]


def test_a_form_offers_each_choice_once_and_only_what_fits_the_table(table):
    ann, bob = table()
    [side] = [
        e for e in ann.world.person("cy").press("new").screen.form.fields() if e.name == "side"
    ]
    assert side.choices == ("", "White")
    ann.press("resign", "yes", "change").perform("set:game", "Colony")
    assert "players" not in [field.name for field in ann.screen.form.fields()]
    ann.press("submit")
    assert bob.press("accept").screen.table.kind.name == "colony"
