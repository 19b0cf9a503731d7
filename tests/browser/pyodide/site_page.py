"""The site in one tab."""

import re

from playwright.sync_api import expect

from tiltfour_widget.site.builder import write_site

from ..needs import NODE_MODULES
from ..view import View

PYODIDE = NODE_MODULES / "pyodide"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def build(folder, **options):
    """Self-contained, and with no notebooks."""
    return write_site(folder, PYODIDE, **options)


class SitePage(View):
    """It is made as soon as the board shows, which is before Python has loaded."""

    def __init__(self, context, url):
        page = context.new_page()
        super().__init__(page.locator(".t4-app"))
        self.banner = page.locator(".t4-banner")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.goto(url, wait_until="commit")
        self.root.wait_for()

    def ready(self):
        self.page.locator("body:is([data-state=ready], [data-state=failed])").wait_for()
        assert self.page.locator("body").get_attribute("data-state") == "ready", self.errors
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def kept_for_offline(self):
        expect(self.root).to_contain_text("Works offline")
        return self

    def await_reply(self):
        expect(self.root.locator(".t4-announcer")).to_contain_text(re.compile("Gold (drop|tilt)"))

    def tab(self, name):
        tab = self.root.get_by_role("tab", name=name, exact=True)
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")
        expect(self.root).to_have_attribute("data-asking", "false")
