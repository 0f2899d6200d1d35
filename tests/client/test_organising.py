"""The organiser's choices, on the full screen and in the plain client."""

EVENING = "--tournament --rounds 1 --break 0"


def test_the_organiser_removes_someone_corrects_a_result_and_reviews_their_game(host, terminal):
    ann, address = host(f"checkers {EVENING}")
    bob, cy = (terminal(f"join {address} --name {name} --plain") for name in ("bob", "cy"))
    ann.expect("3 entered")
    ann.press("x end enter")
    ann.expect(r"Remove cy\?")
    ann.press("y")
    ann.expect("2 entered")
    ann.press("s")
    bob.expect("Moves look like")
    bob.type("resign\n")
    ann.expect("ann wins: ")
    ann.press("esc")
    ann.expect("ann wins the tournament")
    ann.expect("1st")
    assert "3rd" not in ann.text and "cy, bob" not in ann.text
    ann.press("r")
    ann.expect("Whose result in round 1 is wrong")
    ann.click_on("bob, 0 points")
    ann.click_on("bob drew")
    cy.expect("ann and bob share the tournament")
    ann.press("v")
    ann.expect("(?s)Replay: .*Round 1 of 1.*Review")


def test_a_player_who_would_leave_is_told_that_the_tournament_does_not_wait(host, terminal):
    ann, address = host(f"checkers {EVENING}")
    bob = terminal(f"join {address} --name bob")
    ann.expect("2 entered")
    ann.press("s")
    bob.expect("resign|draw")
    bob.press("q")
    bob.expect("The tournament does not wait")


def test_a_races_points_are_typed(host, terminal):
    ann, address = host(f"mines --size 9x9 --watch {EVENING}")
    racers = [terminal(f"join {address} --name {name} --plain") for name in ("bob", "cy")]
    ann.expect("2 entered")
    ann.press("s")
    racers[1].expect("Moves look like")
    racers[1].type("resign\n")
    ann.expect("bob wins the tournament")
    ann.press("r")
    ann.click_on("cy, 1 point")
    ann.expect("cy's points in round 1")
    ann.type("many\r")
    ann.expect("(?s)Cannot read 'many' as points.*round 1: many")
    ann.type("\x152,0\r")
    ann.expect("share the tournament")


def test_the_plain_organiser_types_the_same_choices(host, terminal):
    ann, address = host("checkers --tournament --rounds 2 --break 600 --plain")
    bob, cy = (terminal(f"join {address} --name {name} --plain") for name in ("bob", "cy"))
    ann.expect("(?s)is entered.*is entered.*is entered")
    ann.type("remove CY\nstart\nnext\n")
    bob.expect("Moves look like")
    bob.type("resign\n")
    ann.expect("ann wins: ")
    ann.type("result 1 bob 1\nend\n")
    cy.expect("bob wins the tournament")
