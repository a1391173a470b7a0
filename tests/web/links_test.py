"""Patterns in links, the embedded player, and a match by link."""
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from chromium import BUILD, Chromium, Server, Tab
from petri_page import READ_PROBE, PetriPage

MARKUP = "<img src=x onerror=alert(1)> %s {0}"


def copied(page: PetriPage, *clicks: str) -> str:
    for name in clicks:
        page.click(name)
    return str(page.wait_until("the copy", lambda: "#petri=" in (text := page.clipboard()) and text))


@pytest.fixture
def with_glider(page: PetriPage, tmp_path: Path) -> PetriPage:
    (file := tmp_path / "named.rle").write_text(f"#N {MARKUP}\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n")
    page.drop(file)
    page.wait_for_value("Population", "5")
    page.clipboard()
    page.evaluate("navigator.clipboard.writeText('')")
    return page


def test_a_link_opens_in_a_fresh_profile_with_its_view(
        with_glider: PetriPage, friends_browser: Chromium) -> None:
    with_glider.key("[")
    with_glider.point_of((0, 0))
    link = copied(with_glider, "File", "Copy link")
    friend = PetriPage(friends_browser, link)
    friend.wait_for_value("Population", "5")
    assert friend.find("Current rule").value == "B36/S23"
    friend.wait_until("the view", lambda: friend.zoom() == pytest.approx(with_glider.zoom(), rel=0.001))
    friend.wait_until("the name", lambda: friend.evaluate("document.title") == f"{MARKUP} – Petri")
    assert friend.evaluate("document.images.length") == 1  # The logo.

    PetriPage(friends_browser, link[:-6]).wait_for("the link")


def test_a_link_that_changes_only_the_fragment_opens_and_loses_no_work(with_glider: PetriPage) -> None:
    page = with_glider
    fragment = copied(page, "File", "Copy link").partition("#")[2]
    page.draw((-3, -3))
    page.wait_for_value("Population", "6")
    page.evaluate(f"location.hash = '{fragment}'")
    page.wait_for("unsaved work from last time")
    page.wait_for_value("Population", "5")
    page.reload()
    page.wait_for_value("Population", "6")


@pytest.fixture
def petri_serve() -> Iterator[str]:
    program = os.environ.get("PETRI_PROGRAM", str(BUILD.parent / "build" / "petri"))
    command = [program, "serve", "--listen", "127.0.0.1:0", "--site", str(BUILD / "site")]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        yield re.findall(r"http://\S+", server.stderr.readline())[0]
        server.terminate()


@pytest.mark.parametrize("host", ["petri serve", "static"])
def test_the_player_runs_inside_another_sites_page(
        host: str, with_glider: PetriPage, site: str, petri_serve: str, tmp_path: Path) -> None:
    static = Server(BUILD / "site", isolating=False)
    html = copied(with_glider, "File", "Share…", "Copy HTML")
    source = petri_serve if host == "petri serve" else static.url
    (tmp_path / "index.html").write_text("<p>A forum</p>" + html.replace(f"{site}?", f"{source}?probe&amp;"))
    forum_server = Server(tmp_path, isolating=False)
    forum = Tab(with_glider.browser)
    forum.call("Page.navigate", url=forum_server.url.replace("127.0.0.1", "localhost"))

    def probe() -> str:
        try:
            return forum.evaluate_in_frame(source, READ_PROBE) or ""
        except RuntimeError as error:
            if "Runtime.evaluate" not in str(error):
                raise
            return ""  # The frame is being replaced.

    assert "File\t" not in forum.wait_until("the player", lambda: "Generation" in (text := probe()) and text)
    assert not forum.evaluate("crossOriginIsolated")
    static.close()
    forum_server.close()


def test_a_round_is_played_by_link(browser: Chromium, friends_browser: Chromium, petri_serve: str) -> None:
    host = PetriPage(browser, petri_serve)
    for name in "Match", "Apart", "Make a link":
        host.click(name)
    host.find("QR code")
    guest = PetriPage(friends_browser, host.find("Invitation").value, phone=True)
    host.wait_until("the dialog to close", lambda: not host.shows("QR code"))
    for player in host, guest:
        player.wait_for_value("stage", "turn")
        player.click("Finish turn")
    for player in host, guest:
        player.wait_for_value("round", "2")

    for name in "Resign", "Player 1 resigns":
        host.click(name)
    # The buttons move when the review ends, and a click could miss them.
    for player in host, guest:
        player.find("verdict")
        player.wait_until("the review to end", lambda: not player.shows("Looking for a better move"))
    host.click("Offer a rematch")
    guest.click("Accept the rematch")
    for player in host, guest:
        player.wait_for_value("stage", "turn")
        assert player.find("round").value == "1"
    host.close()


def test_a_match_begins_with_a_pasted_move(page: PetriPage, friends_browser: Chromium, site: str) -> None:
    page.clipboard()
    for name in "Match", "Apart", "Start a match by file", "Finish turn", "Copy move":
        page.click(name)
    move = page.wait_until("the copy", lambda: "[Petri move:" in (text := page.clipboard()) and text)
    guest = PetriPage(friends_browser, site)
    guest.clipboard()
    guest.evaluate(f"navigator.clipboard.writeText({f'Your turn: {move}'!r})")
    for name in "Match", "Apart", "Paste move":
        guest.click(name)
    guest.wait_for_value("state 1", "Has moved")
