"""The review page in a real browser, used as a player would use it."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

BROWSERS = {
    "chromium": (("chromium", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
SCREEN = (1280, 720)
_PATIENCE = 600
_NO_BACKGROUND_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# The driver switches off Firefox's updates, telemetry and the like. These are the rest.
_FIREFOX_PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
_CLICK_ON_SEEING = """
const [button, pattern] = arguments;
const summary = document.getElementById("summary");
new MutationObserver((_, observer) => {
  if (!new RegExp(pattern).test(summary.textContent)) return;
  observer.disconnect();
  button.focus();
  button.click();
}).observe(summary, { childList: true });
"""


def programs(name):
    """The paths of a browser and its driver, or None. Given both, Selenium downloads nothing."""
    browsers, driver = BROWSERS[name]
    found = next(filter(None, map(shutil.which, browsers)), None), shutil.which(driver)
    return found if all(found) else None


def _chromium(browser, driver, downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    as_root = ["--no-sandbox"] if is_root else []
    for flag in ["--headless", "--disable-gpu", *_NO_BACKGROUND_NETWORK, *as_root]:
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(browser, driver, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    for name, value in (_FIREFOX_PREFERENCES | {"browser.download.dir": str(downloads)}).items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Page:
    def __init__(self, name, file: Path, downloads: Path):
        self.name, self._file, self._downloads = name, file, downloads
        start = _chromium if name == "chromium" else _firefox
        self.driver = start(*programs(name), downloads)
        self.resize(*SCREEN)

    def close(self):
        self.driver.quit()

    def open(self):
        self.driver.get(self._file.as_uri())

    def resize(self, width, height):
        """Make the inside of the window this large."""
        self.driver.set_window_size(width, height)
        inside = self.run("return [innerWidth, innerHeight]")
        self.driver.set_window_size(2 * width - inside[0], 2 * height - inside[1])

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    @property
    def view(self):
        return self.run("return document.body.dataset.view")

    @property
    def engine(self):
        return self.run("return document.body.dataset.engine")

    @property
    def focus(self):
        return self.run("return document.activeElement.id")

    def wait(self, condition):
        return WebDriverWait(self.driver, _PATIENCE, 0.2).until(lambda _: condition())

    def started(self):
        self.wait(lambda: self.engine != "starting")
        assert self.engine == "ready", self["main"].text

    def finished(self):
        """The view that the work ends in."""
        self.wait(lambda: self.view != "working" and not self["#judging"].is_displayed())
        return self.view

    def pick(self, button, *paths):
        """Answer the file picker that a button opens."""
        self[f"#{button}-input"].send_keys("\n".join(map(str, paths)))

    def review(self, *paths):
        self.pick("files", *paths)
        return self.finished()

    def click_on_seeing(self, selector, pattern):
        """Have a button clicked when a summary that matches is drawn, before another can come."""
        self.run(_CLICK_ON_SEEING, self[selector], pattern)

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def saved(self, name="review.xlsx"):
        """The bytes of the workbook that is being saved."""
        path = self._downloads / name
        self.wait(lambda: list(self._downloads.iterdir()) == [path] and path.stat().st_size)
        content = path.read_bytes()
        path.unlink()
        return content
