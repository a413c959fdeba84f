"""A reader with Firefox, and one with WebKit, the engine of every iPhone."""

import glob
import shutil
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bookkit.browser.driver import serve


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    if sys.platform == "darwin":
        return webdriver.Safari()
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Reader:
    def __init__(self, driver, home):
        self.driver, self.home, self.run = driver, home, driver.execute_script

    def open(self, name, ending=""):
        self.driver.get("about:blank")
        self.driver.get(f"{self.home}{name}.html{ending}")
        self.wait("!document.querySelector('.lu-chart:not([data-drawn])')")
        self.wait("document.fonts.status == 'loaded'")

    def wait(self, condition, *given, seconds=60):
        WebDriverWait(self.driver, seconds, 0.05).until(
            lambda _: self.run(f"return {condition}", *given), condition
        )

    def all(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def reach(self, element):
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        return element


@pytest.fixture(scope="session", params=[firefox, webkit])
def reader(request, site):
    with serve(site) as home, request.param() as driver:
        # As narrow as a desktop window goes, which is narrow enough for the phone's layout.
        driver.set_window_size(500, 900)
        yield Reader(driver, home)
