"""Drives one lab in a browser page, through its public markup."""

import time
from urllib.parse import urlencode

from playwright.sync_api import expect

from support.browser import PATIENCE_MS


class LabPage:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f"[data-lab={name}]").first

    @classmethod
    def open(cls, page, site_url, name, /, **settings):
        """Goes to the lab's own page and waits until it is live."""
        page.goto(f"{site_url}/labs/{name}/?{urlencode(settings)}")
        return cls(page, name).live()

    def live(self):
        self.root.scroll_into_view_if_needed()
        self.root.and_(self.page.locator("[data-state=live], [data-state=error]")).wait_for()
        assert self.root.get_attribute("data-state") == "live", self.root.locator(".lab-failure").text_content()
        return self

    def control(self, name):
        return self.root.locator(f':is(input, select, textarea, button)[name="{name}"]')

    def set(self, **values):
        for name, value in values.items():
            control = self.control(name)
            if control.first.get_attribute("role") == "tab":
                control.and_(self.page.locator(f'[value="{value}"]')).click()
            elif isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("element => element.localName") == "select":
                control.select_option(value)
            else:
                control.fill(str(value))

    def press(self, name):
        self.control(name).click()

    def read(self, name):
        """A readout's value: a number, words, or None while it shows a dash."""
        text = self.root.locator(f'output[name="{name}"]').get_attribute("data-value")
        try:
            return float(text)
        except ValueError:
            return text or None

    def expect(self, **values):
        """Waits until these readouts have exactly these values."""
        for name, value in values.items():
            expect(self.root.locator(f'output[name="{name}"]')).to_have_attribute("data-value", str(value))

    def until(self, name, holds):
        """Waits until a readout has a value for which `holds` is true, and returns it."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (value := self.read(name)) is None or not holds(value):
            assert self.root.get_attribute("data-state") != "error", self.root.locator(".lab-failure").text_content()
            assert time.monotonic() < deadline, f"{name} stayed at {value}."
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return value
