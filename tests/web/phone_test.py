"""Fingers, and the narrow layout, at 390x844."""
from pathlib import Path

from petri_page import PetriPage


def assert_nothing_is_clipped(phone: PetriPage) -> None:
    """Panels may scroll up and down, but nothing may stick out at the sides."""
    phone.settle()
    outside = [widget for widget in phone.frame().widgets
               if widget.width > 0 and (widget.x < -1 or widget.x + widget.width > phone.size[0] + 1)]
    assert outside == []


def test_a_tap_draws_a_cell_a_drag_a_line_and_a_pinch_only_zooms(phone: PetriPage) -> None:
    phone.clear_board()
    before = phone.zoom()
    x, y = phone.find("board").middle
    # Both fingers land in one event, so that no delay can make the first one a press.
    phone.touch("touchStart", (x - 20, y), (x + 20, y))
    phone.touch("touchMove", (x - 60, y), (x + 60, y))
    phone.touch("touchEnd")
    phone.wait_until("the pinch", lambda: abs(phone.zoom() / before - 3) < 0.01)
    phone.drag((x, y))
    phone.wait_for_value("Population", "1")
    column, row = map(int, phone.find("board").value.split()[:2])
    phone.drag(phone.point_of((column - 3, row + 3)), phone.point_of((column + 3, row + 3)))
    phone.wait_for_value("Population", "8")


def test_the_library_scrolls_by_finger_and_its_search_field_takes_the_keyboard(phone: PetriPage) -> None:
    phone.clear_board()
    phone.open_panel("Library")
    field = phone.find("Search patterns")
    rows = {widget.name for widget in phone.frame().widgets}
    phone.drag(*((200, field.y + below) for below in (200, 180, 120, 60)))
    phone.wait_until("other rows", lambda: {widget.name for widget in phone.frame().widgets} - rows)
    assert not phone.shows("Put the pattern away")

    phone.click("Search patterns")
    assert phone.evaluate("document.activeElement.id") == "keyboard"
    phone.call("Input.imeSetComposition", text="acron", selectionStart=5, selectionEnd=5)
    phone.call("Input.insertText", text="acorn")
    phone.wait_for_value("Search patterns", "acorn")
    phone.click("Acorn")
    assert_nothing_is_clipped(phone)
    phone.drag(phone.find("board").middle)
    phone.wait_for_value("Population", "7")


def test_no_panel_or_dialog_of_the_sandbox_is_clipped(phone: PetriPage) -> None:
    phone.wait_for("Generation")
    assert_nothing_is_clipped(phone)
    for panel in "Rules", "Soup search", "Free play", "Compare with CPU":
        phone.open_panel(panel)
        assert_nothing_is_clipped(phone)
    for dialog in "New board…", "Save as…", "Export a GIF…", "About this pattern…":
        phone.click("File")
        assert_nothing_is_clipped(phone)
        phone.click(dialog)
        assert_nothing_is_clipped(phone)
        phone.click("Close")
    phone.click("Help")
    assert_nothing_is_clipped(phone)


def test_find_a_script_and_the_census_work_at_phone_size(phone: PetriPage, glider_file: Path) -> None:
    phone.drop(glider_file)
    phone.wait_for_value("Population", "5")
    phone.open_panel("Find")
    phone.click("Start finding")
    phone.wait_until("a result", lambda: phone.find("Find outcome").value != "running")
    assert_nothing_is_clipped(phone)

    phone.open_panel("Soup search")
    phone.click("Search soups")
    phone.wait_until("a census", lambda: phone.find("Soups").value != "0")
    phone.click("Pause the search")
    x, y = phone.find("Search soups").middle
    phone.drag(*((x, y - above) for above in (0, 20, 200, 400)))
    phone.wait_for("xs")
    assert_nothing_is_clipped(phone)

    phone.open_panel("Soup search")
    phone.click("Scripts")
    phone.click("Console")
    phone.fill_in("Lua", "g.setcell(9, 9, 1)")
    phone.key("Enter")
    phone.wait_for_value("Population", "6")
    assert_nothing_is_clipped(phone)


def test_a_match_against_the_computer_is_played_to_its_end(phone: PetriPage) -> None:
    phone.click("Match")
    for page in "Learn", "Ladder", "Apart", "History", "Set up":
        phone.click(page)
        assert_nothing_is_clipped(phone)
    assert not phone.shows("Program")
    phone.click("Play")
    phone.wait_for_value("stage", "turn")
    pieces = int(phone.find("pieces left 1").value)
    x, y = phone.find("match board").middle
    phone.drag((x - 40, y - 60))
    phone.wait_for_value("pieces left 1", str(pieces - 1))
    while (stage := phone.find("stage").value) != "over":
        assert_nothing_is_clipped(phone)
        if stage == "turn":
            phone.click("Finish turn")
        elif stage in ("reveal", "running"):
            phone.key("End")
        phone.wait_until("the next stage", lambda: phone.find("stage").value != stage)
    assert_nothing_is_clipped(phone)
    assert phone.find("verdict").value
