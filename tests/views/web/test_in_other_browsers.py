"""The page in Firefox, and in WebKit, which is Safari's engine. Selenium drives them."""

import shutil
from pathlib import Path

import pytest
from browsing import IS_READY, NOT_READY, serving
from helpers import eventually, needs

from ichigo.cli import main

pytestmark = [pytest.mark.browser, pytest.mark.timeout(600)]


def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    # Whatever Firefox would ask other hosts for, it asks this one for.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(firefox, marks=needs("Xvfb", "firefox-esr", "geckodriver")),
        pytest.param(webkit, marks=needs("Xvfb", "WebKitWebDriver")),
    ],
)
def test_type_run_save_reload_load_usr_and_copy(start, x_server, tmp_path):
    from selenium.webdriver import ActionChains, Keys

    if not IS_READY:
        pytest.skip(NOT_READY)

    def text_of(name):
        return driver.execute_script(
            "return document.getElementById(arguments[0]).textContent", name
        )

    def enter(line, answer, place="screen-text"):
        """RUN and an error empty the key buffer, so each line waits for its answer."""
        ActionChains(driver).send_keys(line, Keys.ENTER).perform()
        eventually(lambda: answer in text_of(place))

    def control(key):
        ActionChains(driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    assert main(["web", "--export", "site"]) == 0
    with serving(tmp_path / "site") as server, start() as driver:
        driver.get(f"http://127.0.0.1:{server.server_port}/")
        eventually(lambda: "OK" in text_of("screen-text"), 240)
        enter("10 print 50-8", "50-8", "listing")
        enter("run", "RUN\n42\nOK")
        enter("save 1", "Saved")
        enter("new", "1024", "free")
        driver.refresh()
        eventually(lambda: "OK" in text_of("screen-text"), 240)
        enter("load 1", "50-8", "listing")
        enter("poke 1792,7,48,112,71", "71\nOK")  # it adds 7, and returns
        enter("print usr(1792,70)", "77\nOK")

        # Over plain HTTP there is no clipboard API.
        driver.execute_script("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
        control("c")
        enter("new", "1024", "free")
        control("v")
        assert eventually(lambda: "50-8" in text_of("listing"))
