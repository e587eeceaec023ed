"""The report in Chromium, opened from disk and used by real keys, mouse and touch."""

import io
import json
import shutil

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from chromium import start_chromium
from workshop import picture

DESKTOP, PHONE = (1366, 768), (390, 750)
HOSTILE = "<img src=x onerror=document.title='run'> 100% #&"


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url, size):
        self.size = size
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": size == PHONE})
        self.driver.get("about:blank")
        self.driver.get(url)
        self.settle()

    def ask(self, expression):
        return self.driver.execute_script("return " + expression)

    def until(self, expression):
        WebDriverWait(self.driver, 60, 0.02).until(lambda _: self.ask(expression))

    def settle(self):
        self.until("viewer.message !== 'Loading…'")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.find(selector).text

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()
        self.settle()

    def box(self, selector):
        return self.ask(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def in_view(self, selector):
        box = self.box(selector)
        return 0 <= box["top"] < box["bottom"] <= self.size[1] + 1 and box["right"] <= self.size[0] + 1

    def place(self, x, y):
        """Where the middle of a pixel of a 48x32 image is, going by the zoom that the page shows."""
        zoom, box = int(self.text("#zoom")[:-1]) / 100, self.box("#stage")
        return (box["x"] + box["width"] / 2 + (x - 23.5) * zoom,
                box["y"] + box["height"] / 2 + (y - 15.5) * zoom)

    def shown(self, x, y):
        screen = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
        return list(screen.getpixel(tuple(map(int, self.place(x, y)))))[:3]

    def drag(self, *paths, steps=8):
        """Each path is a finger's, or the mouse's, from its start to its end."""
        for step in range(steps + 1):
            points = [dict(zip("xy", start + np.subtract(end, start) * step / max(steps, 1)), id=index)
                      for index, (start, end) in enumerate(paths)]
            self.send(*(("touchMove", "mouseMoved") if step else ("touchStart", "mousePressed")), points)
        self.send("touchEnd", "mouseReleased", [] if self.size == PHONE else points)

    def send(self, touch, mouse, points):
        if self.size == PHONE:
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points})
        else:
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": mouse, "x": points[0]["x"], "y": points[0]["y"], "button": "left", "clickCount": 1})

    def read(self, x, y):
        self.drag([self.place(x, y)] * 2, steps=0)
        rows = self.ask("[...byId('readout').firstChild.rows].map(r => [...r.cells].map(c => c.innerText))")
        assert rows[0][0] == f"{x}, {y}" and self.in_view("#readout")
        return {row[0]: dict(zip(rows[0][1:], row[1:])) for row in rows[1:]}


@pytest.fixture(scope="module")
def page():
    with start_chromium("force-color-profile=srgb", "remote-debugging-pipe") as driver:
        yield Page(driver)
        assert [entry for entry in driver.get_log("browser") if entry["source"] == "javascript"] == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_forty_failures_among_two_thousand_images(page, shop, size):
    names = [f"case-{number:02}" for number in range(39)] + [HOSTILE]
    shop.write("golden/suite.toml", "version = 1\n" + "".join(
        f"[[case]]\nname = {json.dumps(name)}\ncommand = ['cp', '-rT', '../made', '{{out}}']\n"
        for name in names))
    for frame in range(50):
        shop.write(f"made/{frame:02}.png", picture(frame))
    for name in names:
        shutil.copytree(shop / "made", shop / "golden" / name)
    shop.write("made/07.png", picture(99))
    shop.harness("test --report report", 1)
    url = (shop / "report/index.html").as_uri()
    page.open(url, size)
    assert page.ask("document.documentElement.scrollWidth") <= size[0]
    for number, name in enumerate(names[:3], 1):
        assert (page.text("#case"), page.text("#position")) == (name, f"{number} of 40")
        assert page.text("#accept code").endswith("--filter=" + name)
        assert all(map(page.in_view, ("#case", "#position", "#accept", "#stage", "#readout")))
        page.press("j") if size == DESKTOP else page.find("#next").click()
    page.settle()

    assert page.shown(3, 12) == list(picture(99)[12, 3])
    page.press("f")
    assert page.shown(3, 12) == list(picture(7)[12, 3])
    page.press("4")
    page.drag([page.place(24, 10), page.place(8, 10)])
    assert page.shown(3, 20) == list(picture(7)[20, 3])
    assert page.shown(16, 20) == list(picture(99)[20, 16])

    page.press("3r")
    page.until("location.hash.includes('mode=heat') && location.hash.includes('view=')")
    page.open(page.driver.current_url, size)
    assert (page.text("#case"), page.text("#left"), page.text("#zoom")) == ("case-03", "heat map", "1600%")

    page.press("/onerror j")
    assert page.ask("byId('list').children.length") == 0
    page.press("\b\b")
    page.find("#list li").click()
    assert (page.text("#case"), page.text("#position")) == (HOSTILE, "1 of 1")
    assert page.driver.title == "0 passed, 40 failed: golden/suite.toml"
    shop.run(page.text("#accept code"))
    assert (shop / "golden" / HOSTILE / "07.png").read_bytes() == (shop / "made/07.png").read_bytes()

    page.open(url + "#case=case-38&image=49.png", size)
    assert page.text("#position").endswith("of 2000") and page.ask("byId('list').children.length") == 2000
    assert "thumbnail" in page.text("#left")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_readout_gives_stored_values(page, shop, size):
    random = np.random.default_rng(1)
    stored = {}
    for side, white in (("golden", 100), ("result", 300)):
        planes = [np.float32(random.normal(1, 1, (32, 48)) * scale) for scale in (1, 1e-7, 1e3, 1, 1e9)]
        codes = random.integers(0, 65536, (32, 48)).astype(np.uint16)
        rgba = np.dstack([picture(), np.full((32, 48), 77, np.uint8)])
        rgba[15, 7, 1] += side == "result"
        for index, plane in enumerate(planes):
            shop.write(f"{index}.tif", plane)
        shop.write(f"{side}/deep.png", codes)
        shop.write(f"{side}/one-code.png", rgba)
        shop.run("oiiotool 0.tif " + " ".join(f"{index}.tif --chappend" for index in range(1, 5)) +
                 f" --chnames R,G,B,A,Z --attrib:type=float whiteLuminance {white} -o {side}/light.exr")
        stored[side] = {"light.exr": dict(zip("RGBAZ", planes)), "deep.png": {"Y": codes},
                        "one-code.png": dict(zip("RGBA", rgba.transpose(2, 0, 1)))}
    shop.harness("compare golden result --exact --report report", 1)
    for name in stored["golden"]:
        page.open((shop / "report/index.html").as_uri() + "#case=" + name, size)
        for x, y in ((7, 15), (47, 31), (0, 0)):
            readout = page.read(x, y)
            for side in stored:
                for channel, plane in stored[side][name].items():
                    assert np.float32(readout[side][channel]) == plane[y, x], (name, side, channel)
        assert ("1 is 300 cd/m²" in readout["result"]["Stored as"]) == (name == "light.exr")
    page.press("5")
    assert page.shown(7, 15) == [0, 255, 0] and page.shown(9, 15) == [0, 0, 0]
    assert "largest is 1 of 255" in page.text("#left")


def test_touch_scrolls_and_pinches(page, shop):
    shop.write("a.png", picture())
    shop.write("b.png", picture(1))
    shop.harness("compare a.png b.png --report report --exact --max-rmse 0 --max-abs 0 --min-psnr 99", 1)
    page.open((shop / "report/index.html").as_uri(), PHONE)
    fitted = int(page.text("#zoom")[:-1])
    x, y = page.place(24, 16)
    page.drag([(x - 30, y), (x - 90, y + 20)], [(x + 30, y), (x + 90, y + 20)])
    assert int(page.text("#zoom")[:-1]) == pytest.approx(3 * fitted, rel=0.1) and page.ask("scrollY") == 0
    page.press("0")
    page.drag([(x, y + 100), (x, y - 100)])
    page.until("scrollY > 20")
    assert page.in_view("#case") and page.in_view("#readout")
