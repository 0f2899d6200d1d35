"""A host keeps order."""

import logging

from linkcable.export import results_csv
from linkcable.protocol.requests import Say
from tests.app.evenings import Evening
from tests.world import Person


def test_a_muted_person_stays_muted_on_a_new_link_and_their_lines_are_erased_everywhere(world):
    host, ann, troll = (
        world.person("hal", has_folder=True),
        world.person("ann"),
        world.person("troll"),
    )
    troll.perform("say", "rude in the lobby")
    ann.perform("say", "polite").perform("new", "mines")
    troll.perform("watch", code := ann.screen.table.code).perform("say", "rude at a table")
    troll.perform("lobby")
    world.wait(1)
    host.press("who", "troll, free", "mute").press("who", "troll, free", "erase")
    late = world.person("late").perform("watch", code)
    assert not any("rude" in each.html() + each.terminal() for each in (host, ann, troll, late))
    assert "polite" in host.terminal()
    troll.close()
    troll = world.person("troll")
    troll.session.send(Say("again"))
    world.settle()
    assert (troll.notice, troll.navigator.find("say")) == ("A host has muted you.", None)
    host.perform("unmute", "troll")
    assert troll.navigator.find("say")


def test_with_the_chat_off_only_hosts_speak(world):
    host, ann = world.person("hal", has_folder=True), world.person("ann")
    host.press("who", "chat_off").perform("say", "quiet, please")
    ann.session.send(Say("no"))
    world.settle()
    assert [line.text for line in host.screen.chat if line.name] == ["quiet, please"]
    assert not ann.navigator.find("say")


def test_removal_bars_the_person_and_an_address_only_if_nobody_else_is_on_it(world, caplog):
    caplog.set_level(logging.INFO, "linkcable")
    evening = Evening(world, ["ann", "bob"])
    troll, _ = (world.person(name, address="10.0.9.9") for name in ("troll", "friend"))
    for name in ("troll", "bob"):
        evening.host.perform("remove", name)
    world.wait(1)
    assert [e.name for e in evening.tournament.entrants if e.status == "removed"] == [
        "bob",
        "troll",
    ]
    assert troll.session.ended and Person(world, "troll", address="10.0.8.8").session.ended
    assert not Person(world, "other", address="10.0.9.9").session.ended
    assert Person(world, "other", address=evening["bob"].address).session.ended
    evening.host.perform("readmit", "bob")
    assert not Person(world, "bob", address=evening["bob"].address).session.ended
    logged = {"host opened a Checkers tournament", "troll left", "host has let bob back in."}
    assert logged <= set(caplog.messages)


def test_a_rude_name_leaves_the_wall_and_the_csv_after_its_owner_has_gone(world):
    evening = Evening(world, ["ann", "rude"], "checkers rounds=1").start()
    evening["ann"].press("resign", "yes")
    evening["rude"].close()
    wall = evening.wall()
    evening.host.press("who", "rude, in the tournament", "rename").perform("rename:rude", "Guest")
    world.wait(3)
    for text in (wall.terminal(), wall.html(), results_csv(world.referee.journal.db)):
        assert "Guest" in text and "rude" not in text


def test_the_organiser_sees_chat_beside_the_code_in_a_small_terminal(world):
    evening = Evening(world, ["ann"])
    evening["ann"].perform("say", "wait for Bob")
    evening.host.terminal()
    assert "wait for Bob" in evening.host.terminal() and "▄" in evening.host.terminal()
