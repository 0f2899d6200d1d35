"""A browser's name outlasts its storage, and moves to another device."""

import urllib.error
import urllib.request

import pytest


def test_a_cookie_that_no_script_can_read_restores_purged_storage(serve, browser):
    ann = browser(serve(), "phone")
    with ann.page.expect_response(lambda answer: answer.request.post_data):
        ann.enter("Ann")
    ann.expect("#people", "Ann")
    assert [each["httpOnly"] for each in ann.page.context.cookies()] == [True]
    ann.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    url = ann.page.url
    ann.page.close()
    again = browser(url, beside=ann)
    again.expect("[data-do=myself]", "Ann")
    assert "#2" not in again.page.inner_text("body")


def test_the_link_in_the_qr_code_moves_a_player_and_their_game(terminal, serve, browser):
    url = serve()
    old = terminal(f"join {url.removeprefix('http://')} --name Zoë&Co --plain", size=(200, 40))
    old.expect("There are no tables")
    old.type("new colony\r")
    old.expect("Table|table")
    browser(url).enter("Bob").expect("#board")
    old.type("device\r")
    new = browser(old.expect(r"http://\S+/me/\S+")[0], "phone")
    new.expect("#status", "Your move")
    assert "Zoë&Co" in new.page.inner_text("body") and "#2" not in new.page.inner_text("body")


def test_the_page_answers_to_a_name_only_if_it_was_given(serve):
    url = serve("--hostname Club.Example.ts.net")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(host):
        with opener.open(urllib.request.Request(url, headers={"Host": host})) as answer:
            return answer.status

    assert fetch("club.example.ts.net:9700") == 200
    with pytest.raises(urllib.error.HTTPError, match="421"):
        fetch("other.example")
