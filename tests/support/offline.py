"""Saving a course in the browser, and what the browser says once its host is gone."""

from playwright.sync_api import expect

NO_NETWORK = "ERR_(CONNECTION_REFUSED|FAILED)|fetching the script"


def save_for_offline(page):
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "saved")
