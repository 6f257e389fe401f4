"""A browser context the size of a phone, used as a person would use it."""

import re

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


class Phone:
    def __init__(self, browser, problems):
        self.context = browser.new_context(
            viewport={"width": 375, "height": 667},
            is_mobile=True,
            has_touch=True,
            reduced_motion="reduce",
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: problems.append(str(error)))
        self.page.on(
            "console",
            lambda note: "Content Security Policy" in note.text and problems.append(note.text),
        )
        self.status = self.page.locator("#status")

    def press(self, name):
        self.page.get_by_role("button", name=re.compile(f"^{name}")).tap()

    def create(self, url, name, game, **options):
        """Returns the room's code."""
        self.page.goto(url)
        self.page.locator("#home").get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")  # as on a phone's keyboard; it must create nothing yet
        self.page.get_by_role("radio", name=game).check()
        self.page.locator("summary").tap()
        for label, value in options.items():
            group = self.page.get_by_role("radiogroup", name=label.replace("_", " "))
            group.get_by_label(value, exact=True).check()
        self.press("Create room")
        expect(self.page.locator("#big-code")).to_have_text(re.compile("^[A-Z]{4}$"))
        return self.page.locator("#big-code").inner_text()

    def follow(self, link, name):
        self.page.goto(link)
        self.page.locator("#door").get_by_label("Your name").fill(name)
        self.press("Join")
        expect(self.page.locator("#leave")).to_be_visible()

    def cup(self, name):
        return self.page.locator(f"[data-cup={name}]")

    def cups(self):
        return self.page.eval_on_selector_all(".cup", "cups => cups.map(cup => cup.ariaLabel)")

    def ply(self):
        return int(self.page.locator("#table").get_attribute("data-ply"))

    def await_turn(self):
        expect(self.status).to_have_text("Your move")

    def place(self, cup):
        self.await_turn()
        before = self.ply()
        self.cup(cup).tap()
        expect(self.page.locator("#table")).not_to_have_attribute("data-ply", str(before))

    def fits(self):
        return self.page.evaluate(
            "({ scrollWidth, scrollHeight } = document.documentElement,"
            " scrollWidth <= 375 && scrollHeight <= 667)"
        )


@pytest.fixture
def new_phone(browser):
    phones, problems = [], []

    def make():
        phones.append(Phone(browser, problems))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert problems == []
