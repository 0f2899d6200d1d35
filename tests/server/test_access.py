"""Who gets in. Far addresses are only claimed for one end of a socket pair."""

import logging

import pytest

from linkcable.client.errors import LinkError
from linkcable.client.session.session import open_session
from linkcable.protocol.requests import Browse, Open, Resign, Sit, Watch
from linkcable.server.access import FREE_GUESSES, SECONDS_A_GUESS, hash_password
from tests.referees import Link, dial_from, new_secret, serving


async def knock(service, address, password=""):
    await (await Link.open(dial_from(service, address, tls=True), "ann", password)).close()


async def test_without_a_password_only_this_machine_and_local_networks_get_in(tmp_path):
    async with serving(tmp_path) as service:
        for address in ("::1", "::ffff:192.168.1.2", "10.1.1.1", "fe80::1%eth0", "fd00::1"):
            await knock(service, address)
        for address in ("203.0.113.5", "::ffff:203.0.113.5", "2001:db8::1", "172.32.0.1"):
            with pytest.raises(LinkError, match="only its own network"):
                await knock(service, address)


@pytest.mark.parametrize("address", ["127.0.0.1", "203.0.113.5", "2001:db8::1"])
async def test_with_a_password_anyone_who_knows_it_gets_in_and_nobody_else(tmp_path, address):
    async with serving(tmp_path, password="sésame") as service:
        for guess, reason in [("", "needs a password"), ("sesame", "not this host's password")]:
            with pytest.raises(LinkError, match=reason) as refusal:
                await knock(service, address, guess)
            assert not refusal.value.may_pass
        await knock(service, address, "sésame")


def test_guesses_at_the_password_are_throttled_by_address_even_when_right(open_club):
    club = open_club(password="sesame")
    causes = [club.guest("eve", "10.0.0.9", str(n)).goodbye.cause for n in range(FREE_GUESSES + 1)]
    assert causes == ["password"] * FREE_GUESSES + ["busy"]
    assert "Too many wrong guesses" in club.guest("eve", "10.0.0.9", "sesame").goodbye.reason
    assert not club.guest("ann", "10.0.0.1", "sesame").goodbye
    club.wait(SECONDS_A_GUESS)
    assert not club.guest("eve", "10.0.0.9", "sesame").goodbye


def test_a_private_table_is_in_no_lobby_and_is_found_by_its_code(club):
    lou = club.guest("lou")
    lou.do(Browse())
    [ann] = club.table("checkers", "ann", private=True)
    assert lou.do(Browse())[0].tables == []
    assert ann.seen.code.encode() not in lou.received
    lou.do(Sit(ann.seen.code.lower(), lou.secret))
    assert ann.seen.stage == "playing"


def test_guessing_at_codes_is_throttled_but_locks_no_player_out(open_club):
    club = open_club(password="sesame")
    ann, eve = (club.guest(name, password="sesame") for name in ("ann", "eve"))
    ann.do(Open("checkers", {}, ann.secret, private=True, seats="all"))
    for guess in ["AAAAAA"] * 30 + [f"AAAAA{n}" for n in range(1, FREE_GUESSES)]:
        assert "no table" in eve.refusal(Watch(guess))
    assert "Too many wrong guesses" in eve.refusal(Watch(ann.seen.code))
    eve.do(Browse())
    again = club.guest("ann", password="sesame")
    again.do(Sit(ann.seen.code, ann.secret, returning=True))
    again.do(Open("colony", {}, new_secret()))


def test_asking_for_a_seat_back_does_not_tell_whether_a_table_exists(club):
    ann, _ = club.table("checkers", private=True)
    for code in (ann.seen.code, "AAAAAA"):
        assert club.guest("eve").ask(Sit(code, new_secret(), returning=True))[0].code == "no_seat"


def test_secrets_reach_no_log_no_other_player_and_no_file(open_club, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    club = open_club(password="sesame")
    ann, bob = (club.guest(name, password="sesame") for name in ("ann", "bob"))
    club.guest("eve", password="wrong guess")
    ann.do(Open("checkers", {}, ann.secret, private=True))
    bob.do(Sit(ann.seen.code, bob.secret))
    bob.do(Resign(1))
    assert "ann wins" in caplog.text
    assert ann.seen.code not in caplog.text
    files = b"".join(path.read_bytes() for path in tmp_path.glob("games.db*"))
    for secret in ("sesame", "wrong guess", ann.secret):
        assert secret.encode() not in caplog.text.encode() + bob.received + files


async def test_the_host_is_told_when_someone_is_turned_away(tmp_path):
    async with serving(tmp_path) as service, open_session(service.dial, "ann") as ann:
        with pytest.raises(LinkError):
            await knock(service, "203.0.113.5")
        await ann.until(lambda: ann.room.chat)
        assert ann.room.chat[0].text.startswith("Turned 203.0.113.5 away")


def test_a_password_stays_for_as_long_as_any_game_is_unfinished(club):
    journal = club.referee.journal
    journal.choose_password(hashed := hash_password("sesame"))
    ann, _ = club.table("checkers")
    assert journal.choose_password(None) == hashed
    ann.do(Resign(1))
    assert journal.choose_password(None) == ""


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\u034f", " \u0301"])
def test_a_name_that_would_look_blank_is_refused(club, name):
    assert "1 to 20 characters" in club.guest(name).goodbye.reason
