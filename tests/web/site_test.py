"""The site as a whole: its size, hosts, storage and files."""
import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from chromium import BUILD, Chromium, Server
from petri_page import CONTROL, PetriPage

GLIDER = (1, 0), (2, 1), (0, 2), (1, 2), (2, 2)
SETTINGS = "/petri/config/settings.json"


def test_the_first_download_is_at_most_4_mb() -> None:
    site = BUILD / "site"
    files = [path for path in site.rglob("*") if path.is_file() and path.parent.name != "licences"]
    assert 500_000 < sum(len(gzip.compress(path.read_bytes())) for path in files) <= 4_000_000


def test_no_message_names_a_flag_that_a_browser_cannot_give() -> None:
    (program,) = (BUILD / "site").glob("*/petri.wasm.gz")
    wasm = gzip.decompress(program.read_bytes())
    assert re.findall(rb"[ -~]{9}--(?:max-memory|rules?|board)\b", wasm) == []


def test_a_drawn_glider_steps_runs_pauses_and_resets(page: PetriPage) -> None:
    page.clear_board()
    page.draw(*GLIDER)
    page.wait_for_value("Population", "5")
    page.click("Step Forward")
    page.wait_for_value("Generation", "1")
    page.key("Enter")
    page.wait_until("Life to run", lambda: int(page.find("Generation").value) > 8)
    page.click("Pause Life")
    page.wait_for("Start Life")
    assert page.find("Population").value == "5"
    page.clear_board()


@pytest.mark.parametrize("rule", ["LifeMajority", "OctagonMajority", "B2/S34H", "WireWorld", "Langtons-Ant"])
def test_webgl_takes_the_shaders_of_every_kind_of_board(page: PetriPage, rule: str, tmp_path: Path) -> None:
    (file := tmp_path / "cells.rle").write_text(f"x = 4, y = 3, rule = {rule}\n4A$A2.A$.3A!\n")
    page.drop(file)
    page.wait_until("the file", lambda: page.evaluate("document.title").startswith("cells"))
    for key in " ", "a", "r", "m", " ", "[", "[", "[", "[", " ":
        page.key(key)
    page.wait_for_value("Generation", "3")


def test_hashlife_identify_and_a_gif_work(page: PetriPage, glider_file: Path, tmp_path: Path) -> None:
    page.drop(glider_file)
    page.wait_for_value("Population", "5")
    page.choose_engine("hashlife")
    page.key("g", CONTROL)
    page.call("Input.insertText", text="1000000000000")
    page.key("Enter")
    page.wait_until("the jump", lambda: page.find("Generation").value in ("1 T", "1,000,000,000,000"))
    page.click("Edit")
    page.click("Identify")
    page.wait_for_value("Identified Apgcode", "xq4_153")
    page.browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    for name in "File", "Export a GIF…", "512", "Export…", "Download":
        page.click(name)
    (gif,) = page.wait_until("the download", lambda: list(tmp_path.glob("*.gif")))
    assert gif.read_bytes().startswith(b"GIF89a")


def test_a_plain_static_host_serves_it_and_then_is_not_needed(browser: Chromium) -> None:
    server = Server(BUILD / "site", isolating=False)
    page = PetriPage(browser, server.url)
    page.wait_until("the cache to be filled", lambda: page.evaluate("document.body.dataset.cached"))
    page.close()
    server.close()
    offline = PetriPage(browser, server.url)
    offline.call("Network.clearBrowserCache")
    offline.reload()
    offline.clear_board()
    offline.close()


def test_after_an_upgrade_the_new_build_is_the_one_that_works_offline(
        browser: Chromium, tmp_path: Path) -> None:
    site = shutil.copytree(BUILD / "site", tmp_path / "site")
    (build,) = (path.parent for path in site.glob("*/main.js"))
    server = Server(site, isolating=False)
    page = PetriPage(browser, server.url)
    page.wait_until("the cache to be filled", lambda: page.evaluate("document.body.dataset.cached"))

    index = site / "index.html"
    later = index.stat().st_mtime + 10
    index.write_text(index.read_text().replace(build.name, "0123456789ab"))
    os.utime(index, (later, later))
    build.rename(site / "0123456789ab")
    page.reload()
    page.wait_until("the cache to be filled", lambda: page.evaluate("document.body.dataset.cached"))
    server.close()
    page.call("Network.clearBrowserCache")
    page.reload()
    assert "0123456789ab" in page.evaluate("document.scripts[0].src")
    page.close()


def test_two_tabs_each_keep_their_work_and_settings(browser: Chromium, site: str, tmp_path: Path) -> None:
    first, second = PetriPage(browser, site), PetriPage(browser, site)
    for page, text in (first, "3o!"), (second, "2o$2o!"):
        # One edit after opening, so that the first version of the work to be stored is also the last.
        (tmp_path / "empty.rle").write_text("x = 0, y = 0\n!")
        page.drop(tmp_path / "empty.rle")
        page.wait_for_value("Population", "0")
        page.paste(text)
        page.wait_for("Put the pattern away")
        page.draw((0, 0))
    first.wait_for_value("Population", "3")
    second.wait_for_value("Population", "4")
    first.click("Preferences")
    first.click("Light")
    second.click("Preferences")
    second.click("Reduce motion")
    first.wait_until("both settings to be stored",
                     lambda: json.loads(first.stored_files().get(SETTINGS, "{}")).get("look", {}).keys()
                     >= {"theme", "reduced_motion"})
    first.wait_for_stored_boards(2)

    # Each reload finds only its own work free, because the other tab holds the lock on the rest.
    for page, population in (first, "3"), (second, "4"):
        page.reload()
        page.wait_for("Recovered")
        page.wait_for_value("Population", population)
        assert not page.shows("Tabs")
    first.click("Preferences")
    assert first.find("Light").value == first.find("Reduce motion").value == "on"


def test_the_last_edit_is_stored_before_the_page_may_be_left(page: PetriPage) -> None:
    page.clear_board()
    for count, cell in enumerate(GLIDER, 1):
        page.draw(cell)
        page.wait_for_value("Population", str(count))
    page.reload()
    page.wait_for("Recovered")
    page.wait_for_value("Population", "5")


def test_the_page_holds_on_to_work_that_cannot_be_stored(page: PetriPage) -> None:
    page.clear_board()
    page.evaluate("""window.put = IDBObjectStore.prototype.put;
                     IDBObjectStore.prototype.put = function (record, path) {
                       put.call(this, record, path);
                       if (path.endsWith('.cbor')) this.add(record, path);  // Fails: the key is taken.
                     };""")
    page.draw((0, 0))
    page.wait_until("the warning", lambda: "may not survive" in page.evaluate("document.body.innerText"))
    assert not page.may_leave()
    page.evaluate("IDBObjectStore.prototype.put = put; document.getElementById('warning').click()")
    page.draw((2, 0))
    page.wait_until("the work to be stored", page.may_leave)


def test_a_picked_file_opens_and_a_saved_one_is_downloaded(
        page: PetriPage, glider_file: Path, tmp_path: Path) -> None:
    page.call("Page.setInterceptFileChooserDialog", enabled=True)
    page.wait_for("Generation")
    page.key("o", CONTROL)
    chooser = page.wait_until("the picker", lambda: page.frame() and page.events("Page.fileChooserOpened"))[0]
    page.call("DOM.setFileInputFiles", files=[str(glider_file)], backendNodeId=chooser["backendNodeId"])
    page.wait_for_value("Population", "5")

    page.browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.key("s", CONTROL)
    page.fill_in("File name", "copy")
    page.click("Download")
    page.wait_until("the download", (tmp_path / "copy.rle").exists)
    assert "bo$2bo$3o!" in (tmp_path / "copy.rle").read_text()

    page.wait_until("the list of recent files", lambda: "copy.rle" in page.stored_files().get(SETTINGS, ""))
    page.reload()
    page.wait_for_value("Population", "5")


def test_an_opened_rule_file_is_installed(page: PetriPage, tmp_path: Path) -> None:
    (file := tmp_path / "Fade.rule").write_text(
        "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n1,0,0,0,0,0\n")
    page.drop(file)
    page.wait_for_value("Current rule", "Fade")
    page.wait_until("the table", lambda: "/petri/data/rules/Fade.rule" in page.stored_files())


def test_a_dropped_file_opens_and_a_bad_one_is_refused(
        page: PetriPage, glider_file: Path, tmp_path: Path) -> None:
    page.drop(glider_file)
    page.wait_for_value("Population", "5")
    (bad := tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = B9\no!")
    page.drop(bad)
    page.wait_for("bad.rle")
    assert page.find("Population").value == "5"


def test_a_pasted_file_opens(page: PetriPage) -> None:
    page.wait_for("Generation")
    # Headless Chromium's clipboard cannot hold a file, so the event is made as a file manager's would be.
    page.evaluate("""{
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'blinker.rle');
      clipboardData.items.add(new File(['x = 3, y = 1\\n3o!'], 'blinker.rle'));
      dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
    }""")
    page.wait_until("the file", lambda: page.evaluate("document.title").startswith("blinker"))
    page.wait_for_value("Population", "3")


def test_copy_reaches_the_clipboard(page: PetriPage, glider_file: Path) -> None:
    page.drop(glider_file)
    page.wait_for_value("Population", "5")
    page.key("a", CONTROL)
    page.wait_for("Selection")
    page.key("c", CONTROL)
    page.wait_until("the copy", lambda: "bo$2bo$3o!" in page.clipboard())


def test_the_browser_gets_its_keys_back_once_petri_has_stopped(page: PetriPage) -> None:
    press_f5 = "dispatchEvent(new KeyboardEvent('keydown', {key: 'F5', code: 'F5', cancelable: true}))"
    assert not page.evaluate(press_f5)
    page.evaluate("petri.services.fail('it broke')")
    assert page.evaluate(press_f5)


def test_the_soundtrack_reaches_the_browser(page: PetriPage) -> None:
    page.evaluate("""{
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...given) {
        window.heard ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
        start.apply(this, given);
      };
    }""")
    page.click("Turn the sound on")
    page.wait_until("a note", lambda: page.evaluate("window.heard"))
