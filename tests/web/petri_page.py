"""The built site in a tab, used as a person would.

The program describes each frame in a file, as PETRI_PROBE makes it do on the desktop. So every action here
waits for its widget, and returns once the window has dealt with it.
"""
import json
from pathlib import Path
from typing import Any, NamedTuple

from chromium import Chromium, Tab

Point = tuple[float, float]
CONTROL = 2
CLIPBOARD_PERMISSIONS = ["clipboardReadWrite", "clipboardSanitizedWrite"]
READ_PROBE = """(() => {
  if (document.getElementById('reload')?.hidden === false) throw new Error(document.body.innerText);
  const files = window.petri?.FS;
  return files?.analyzePath('/tmp/probe').exists && files.readFile('/tmp/probe', {encoding: 'utf8'});
})()"""

READ_DATABASE = """(async () => {
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const table = (await settled(indexedDB.open('petri'))).transaction('files').objectStore('files');
  const [paths, records] = await Promise.all([table.getAllKeys(), table.getAll()].map(settled));
  return paths.map((path, index) => [path, new TextDecoder().decode(records[index].bytes)]);
})()"""


class Widget(NamedTuple):
    """Its box is in CSS pixels."""
    name: str
    value: str
    clickable: bool
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Frame(NamedTuple):
    presses: int
    settled: bool
    css_per_point: float
    widgets: list[Widget]


class PetriPage(Tab):
    def __init__(self, browser: Chromium, url: str, phone: bool = False) -> None:
        super().__init__(browser)
        self.phone = phone
        self.size = (390, 844) if phone else (1280, 720)
        self.call("Emulation.setDeviceMetricsOverride", width=self.size[0], height=self.size[1], mobile=phone,
                  deviceScaleFactor=2 if phone else 1)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        site, mark, fragment = url.partition("#")
        self.call("Page.navigate", url=f"{site}?probe{mark}{fragment}")
        self.wait_for("Sandbox")

    def may_leave(self) -> bool:
        """Whether the browser would close the page without a question."""
        return bool(self.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))"))

    def reload(self) -> None:
        self.wait_until("the work to be stored", self.may_leave)
        self.evaluate("window.petri = null")
        self.call("Page.reload")
        self.wait_for("Sandbox")

    def frame(self) -> Frame:
        try:
            text = self.evaluate(READ_PROBE)
        except RuntimeError as error:
            if "Runtime.evaluate" not in str(error):
                raise
            text = None  # The page is being replaced.
        if not text:
            return Frame(0, False, 1, [])
        head, *rows = text.rstrip("\n").split("\n")
        _, presses, settled, pixels_per_point = head.split()
        ratio = 2 if self.phone else 1
        widgets = []
        for name, value, numbers in (row.split("\t") for row in rows):
            clickable, *box = numbers.split()
            widgets.append(Widget(name, value, clickable == "1", *(float(each) / ratio for each in box)))
        return Frame(int(presses), settled == "1", float(pixels_per_point) / ratio, widgets)

    def shows(self, words: str) -> bool:
        return any(words in widget.name for widget in self.frame().widgets)

    def wait_for(self, words: str) -> None:
        self.wait_until(words, lambda: self.shows(words))

    def find(self, name: str, clickable: bool = False) -> Widget:
        """The last widget of exactly this name: a label, a tip or a caption."""
        found: list[Widget] = self.wait_until(name, lambda: [
            each for each in self.frame().widgets if each.name == name and each.clickable >= clickable])
        return found[-1]

    def wait_for_value(self, name: str, value: str) -> None:
        self.wait_until(f"{name} to be {value}", lambda: self.find(name).value == value)

    def zoom(self, canvas: str = "board") -> float:
        return float(self.find(canvas).value.split()[4])

    def point_of(self, cell: tuple[int, int], canvas: str = "board") -> Point:
        self.wait_until("the camera to rest", lambda: self.find(canvas).value.endswith("resting"))
        board = self.find(canvas)
        x, y, x_fraction, y_fraction, scale = map(float, board.value.split()[:5])
        scale *= self.frame().css_per_point
        return (board.middle[0] + (cell[0] + 0.5 - x - x_fraction) * scale,
                board.middle[1] + (cell[1] + 0.5 - y - y_fraction) * scale)

    def settle(self, presses: int = 0) -> int:
        """Waits until the window has seen that many presses, and all other input."""
        frame: Frame = self.wait_until(
            "the window", lambda: (now := self.frame()).settled and now.presses >= presses and now)
        return frame.presses

    def touch(self, kind: str, *points: Point) -> None:
        self.call("Input.dispatchTouchEvent", type=kind,
                  touchPoints=[{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)])

    def mouse(self, kind: str, point: Point, buttons: int) -> None:
        self.call("Input.dispatchMouseEvent", type=kind, x=point[0], y=point[1], buttons=buttons,
                  clickCount=1, button="left" if buttons or kind != "mouseMoved" else "none")

    def drag(self, *path: Point) -> None:
        presses = self.settle()
        if self.phone:
            self.touch("touchStart", path[0])
            for point in path[1:]:
                self.touch("touchMove", point)
                self.settle()
            self.touch("touchEnd")
        else:
            self.mouse("mouseMoved", path[0], 0)
            self.mouse("mousePressed", path[0], 1)
            for point in path[1:]:
                self.mouse("mouseMoved", point, 1)
            self.mouse("mouseReleased", path[-1], 0)
        self.settle(presses + 1)

    def click(self, name: str) -> None:
        self.settle()
        self.drag(self.find(name, clickable=True).middle)

    def key(self, key: str, modifiers: int = 0, **more: Any) -> None:
        presses = self.settle()
        code = f"Key{key.upper()}" if len(key) == 1 and key.isalpha() else key
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, modifiers=modifiers,
                      **(more if kind == "keyDown" else {}))
        self.settle(presses + 1)

    def clear_board(self) -> None:
        self.click("Reset Board")
        self.wait_for_value("Population", "0")

    def draw(self, *cells: tuple[int, int]) -> None:
        for cell in cells:
            self.drag(self.point_of(cell))

    def open_panel(self, name: str) -> None:
        if self.phone:
            self.click("Panels")
        self.click(name)

    def open_engine_menu(self) -> None:
        engine = self.find("Engine").value
        self.click(next(each.name for each in self.frame().widgets if each.name.endswith(f"·  {engine}")))

    def choose_engine(self, name: str) -> None:
        self.open_engine_menu()
        self.click(next(each.name for each in self.frame().widgets if each.name.startswith(f"{name}:")))
        self.wait_for_value("Engine", name)

    def clipboard(self) -> str:
        self.browser.call("Browser.grantPermissions", permissions=CLIPBOARD_PERMISSIONS)
        return str(self.evaluate("navigator.clipboard.readText()"))

    def drop(self, file: Path) -> None:
        self.wait_for("Generation")
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.call("Input.dispatchDragEvent", type=kind, x=200, y=300, data=data)

    def paste(self, text: str) -> None:
        self.browser.call("Browser.grantPermissions", permissions=CLIPBOARD_PERMISSIONS)
        self.evaluate(f"navigator.clipboard.writeText({json.dumps(text)})")
        self.key("v", CONTROL, commands=["paste"])

    def stored_files(self) -> dict[str, str]:
        """What the browser's database holds, which is all that survives a reload."""
        return dict(self.evaluate(READ_DATABASE))

    def wait_for_stored_boards(self, count: int) -> None:
        self.wait_until("the work to be stored",
                        lambda: sum(path.endswith(".cbor") for path in self.stored_files()) == count)

    def fill_in(self, name: str, text: str) -> None:
        self.click(name)
        self.key("a", CONTROL)
        self.call("Input.insertText", text=text)
        self.wait_for_value(name, text)
