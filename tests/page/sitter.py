"""Someone at the table page, who finds things as a person would: by their roles and labels."""

import json
import re

from playwright.sync_api import expect

from tests.page.line import Line

# Chromium logs each refusal and each lost connection, which the page handles. A VTT's stand-in has no icon.
_NETWORK = re.compile(r"Failed to load resource: (net::|.* status of (401|409|412|422))")

_IN_FRAME = """([it]) => {
  if (!it) return false;
  const [hex, frame] = [it, it.closest(".viewport")].map((each) => each.getBoundingClientRect());
  const across = hex.left > frame.left && hex.right < frame.right - 60;
  return across && hex.top > frame.top && hex.bottom < frame.bottom;
}"""
_UNFOLD = "(it) => { while ((it = it.parentElement.closest('details'))) it.open = true }"


class Sitter:
    def __init__(self, page):
        self.page = page
        self.root = page
        self.line = Line(page)
        self.complaints = []
        page.on("console", self._hear)

    def _hear(self, message):
        expected = _NETWORK.match(message.text) or message.location["url"].endswith("/favicon.ico")
        if message.type in ("error", "warning") and not expected:
            self.complaints.append(message.text)

    @property
    def dialog(self):
        return self.root.get_by_role("dialog").last

    def panel(self, name):
        return self.root.get_by_role("region", name=name, exact=True)

    def card(self, name):
        return self.root.get_by_role("article", name=name, exact=True)

    def button(self, name, within=None):
        """By its name, or the start of it."""
        return (within or self.root).get_by_role("button", name=re.compile("^" + re.escape(name))).first

    def press(self, name, within=None):
        self.button(name, within).click()

    def go(self, name):
        """The last screen stays until the next has been read, and may have the same buttons."""
        self.root.get_by_role("link", name=name, exact=True).click()
        self.line.settle()

    def unfold(self, *titles, within=None):
        for title in titles:
            summary = (within or self.root).locator("summary", has_text=title).first
            if summary.locator("..").get_attribute("open") is None:
                summary.click()

    def enter(self, values, within=None):
        """Fills fields in by their labels."""
        for label, value in values.items():
            field = (within or self.dialog).get_by_label(label, exact=True).filter(visible=True).last
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def confirm(self, verb):
        """Sends the open dialog, and waits for the service to accept it."""
        dialog = self.root.get_by_role("dialog", name=self.dialog.get_attribute("aria-label"), exact=True)
        self.press(verb, dialog.locator("footer"))
        expect(dialog).to_have_count(0)

    def take(self, offer, name=None):
        """Presses an offer's button, wherever it is folded away. `name` is that of its character."""
        cast = self.root.get_by_role("group", name="Character")
        if offer["group"] == "character" and cast.count():
            cast.get_by_role("button", name=name, exact=True).click()
        key = json.dumps(f"{offer['character'] or 'null'} {offer['label']}", ensure_ascii=False)
        title = json.dumps(offer["label"], ensure_ascii=False)
        button = self.root.locator(f"button[data-key={key}], button[title={title}]").first
        button.evaluate(_UNFOLD)
        button.click()

    def send(self):
        """Presses the open dialog's own button."""
        self.dialog.locator("footer .primary").click()

    def roll(self, action, values):
        """Takes an action with dice rolled at the table."""
        self.press(action)
        self.unfold("Enter dice rolled at the table", within=self.dialog)
        self.enter(values)
        self.confirm("Roll")

    def hex(self, col, row):
        return self.root.locator(f'[data-col="{col}"][data-row="{row}"]')

    def pick(self, col, row):
        """Zooms out until the hex is in the frame, and taps it."""
        self.line.settle()
        while not self.hex(col, row).evaluate_all(_IN_FRAME):
            self.press("Zoom out")
            self.line.settle()
        self.hex(col, row).click()

    def sees(self, text):
        expect(self.root.locator("#screen")).to_contain_text(text)

    def asked_for(self, ending):
        return [path for path in self.page.evaluate("line.paths") if path.endswith(ending)]

    def fits_its_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Wiretap:
    """Keeps every byte that the service sends a page, its stream included."""

    def __init__(self, page):
        self._pieces = []
        page.expose_function("overheard", lambda text: self._pieces.append(text))
        page.add_init_script(_TAP)

    @property
    def heard(self):
        return "".join(self._pieces)


_TAP = """
const untapped = fetch;
window.fetch = async (...request) => {
  const reply = await untapped(...request);
  const copy = reply.clone().body?.pipeThrough(new TextDecoderStream());
  copy?.pipeTo(new WritableStream({ write: (text) => void overheard(text) })).catch(() => {});
  return reply;
};
"""
