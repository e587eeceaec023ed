"""The sweep's page, worked with keys and clicks in Chromium."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import numpy as np
import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from chromium import start_chromium
from workshop import Workshop


@pytest.fixture(scope="module")
def browser() -> Iterator[Any]:
    with start_chromium("window-size=1200,900") as driver:
        yield driver


def find(browser: Any, selector: str) -> Any:
    return browser.find_element("css selector", selector)


def shown_file(browser: Any) -> str:
    return "looks/" + unquote(find(browser, "#picture").get_dom_attribute("src"))


def state(browser: Any) -> list[Any]:
    controls = browser.find_elements("css selector", "input")
    return [shown_file(browser), find(browser, "#options").text,
            [(control.get_property("value"), control.is_selected()) for control in controls]]


def assert_command_gives_picture(shop: Workshop, browser: Any) -> None:
    shop.run(f"mkdir elsewhere && cd elsewhere && {find(browser, '#options').text} && mv *.png ../again.png")
    assert shop.same("again.png", shown_file(browser))


def test_the_command_the_address_and_the_names(shop: Workshop, browser: Any) -> None:
    (shop / "it's $HOME").mkdir()
    for frame in range(4):
        shop.write_rgb("in.exr", np.random.default_rng(frame).uniform(0, 4 ** frame, (12, 16, 3)))
        shop.run(f"oiiotool in.exr --ch R,G,B,left.R=B,left.G=R,left.B=G -o f{frame}.exr && mv f?.exr it*/")
    shop.run("flyover sweep it* -o looks --layer left --fps 1 --size 8x8 --metering smooth --ev -1:1:1 "
             "--white-balance 5000,6500,8000")
    browser.get((shop / "looks/index.html").as_uri())
    sliders = browser.find_elements("css selector", "input[type=range]")
    assert [slider.accessible_name for slider in sliders] == ["source", "white balance", "ev"]
    states = [state(browser)]
    for act in (lambda: sliders[0].send_keys(Keys.RIGHT), lambda: sliders[0].send_keys(Keys.RIGHT),
                lambda: sliders[2].send_keys(Keys.HOME), find(browser, "#show-marks").click):
        act()
        assert state(browser) != states[-1]
        states.append(state(browser))
    assert_command_gives_picture(shop, browser)

    find(browser, "#copy").click()
    WebDriverWait(browser, 20).until(lambda _: find(browser, "#copy").text == "Copied")
    browser.execute_script("document.querySelector('aside').append(document.createElement('textarea'))")
    find(browser, "textarea").send_keys(Keys.CONTROL, "v")
    assert find(browser, "textarea").get_property("value") == states[-1][1]

    browser.refresh()
    assert state(browser) == states[-1]
    find(browser, "a[href='sheet.png']").click()
    for expected in reversed(states):
        browser.back()
        WebDriverWait(browser, 20).until(lambda _: state(browser) == expected)


def test_a_scenes_command_leaves_out_its_overlays_too(shop: Workshop, browser: Any) -> None:
    shop.write("scene.toml", 'version = 1\noutput.duration = 1\ncamera.mode = "orbit"\noverlay.hud = true\n')
    shop.run("flyover sweep scene.toml -o looks --frames 7 --size 64x36 --set sky.model=gradient --ev 1,2")
    browser.get((shop / "looks/index.html").as_uri() + "#ev=2&source=unknown")
    assert shown_file(browser) == "looks/ev=2/frame_000007.png"
    assert_command_gives_picture(shop, browser)


def test_it_shows_each_looks_measures_whatever_the_sources_are_called(shop: Workshop, browser: Any) -> None:
    name = "<!--<script>\"é' 100% #1?"
    light = np.array([0, 0.2, 0.2, 0.6])[:, None, None] * np.ones((4, 8, 3))
    shop.write_rgb("light.exr", light)
    for source in (name, "other"):
        shop.write(f"maps/{source}.exr", (shop / "light.exr").read_bytes())
    report = json.loads(shop.run("flyover sweep maps -o looks --ev -1:1:1 --gamma 1,2.2 --json"))
    browser.get((shop / "looks/index.html").as_uri())
    suggested = f"looks/{report['suggested']['folder']}/{name}.png"
    assert (browser.title, shown_file(browser)) == ("flyover sweep", suggested)
    assert find(browser, "#marks").value_of_css_property("display") == "none"
    histogram = find(browser, "#bars").get_dom_attribute("d")

    find(browser, "input[name=gamma]").send_keys(Keys.HOME)
    find(browser, "input[name=ev]").send_keys(Keys.END)
    find(browser, "#show-marks").click()
    assert shown_file(browser) == f"looks/gamma=1_ev=1/{name}.png"
    WebDriverWait(browser, 20).until(lambda _: find(browser, "#picture").get_property("naturalWidth") == 8)
    assert find(browser, "#clipped").text == "25.00%"
    assert " --ev 1 --gamma 1 " in find(browser, "#options").text
    assert find(browser, "#marks").value_of_css_property("display") == "block"
    assert find(browser, "#bars").get_dom_attribute("d") != histogram

    find(browser, "#suggest").click()
    assert shown_file(browser) == suggested
