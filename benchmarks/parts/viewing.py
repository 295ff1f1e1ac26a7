"""Looking at a large map: over HTTP, and through the table page in Chromium."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Page, sync_playwright

from api.client import Client
from benchmarks import hexes
from benchmarks.bench import Bench
from benchmarks.load import median_ms
from benchmarks.report import Row, Table, at_most, percentile
from benchmarks.wire import Request
from tests.support.browser import find_chromium

_SETTLED = ".map:not([aria-busy])"
_WHOLE, _NEAR = "Show the whole map", "Show only what is near"
_STEPS = 120
_TWO_FRAMES_MS = 34

# From the press until the map is no longer busy, and the frame with it has been drawn.
_TIME_A_PRESS = """async (button) => {
  const frame = () => new Promise(requestAnimationFrame);
  const started = performance.now();
  button.click();
  while (document.querySelector(".map[aria-busy]")) await frame();
  await frame();
  await frame();
  return performance.now() - started;
}"""
_WATCH_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const note = (time) => window.frameTimes === times && (times.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""
_FRAME_GAPS = "() => frameTimes.slice(1).map((time, index) => time - frameTimes[index])"


def run(bench: Bench) -> Iterator[Table]:
    rows: list[Row] = []
    for side in 100, bench.pick(500, 150):
        with bench.serve() as service:
            gm = service.admin.create_campaign("The cartographers")
            figures = [*_over_http(service.port, _set_out(gm, side), side)]
            with _new_page() as page:
                figures += _through_the_page(page, f"{service.url}/#token={gm.token}")
        rows += [(f"{side**2:,} hexes: {what}", *cells) for what, cells in figures]
    notes = [
        "The GM's map of a journey, in headless Chromium at 1280 by 860. The whole map is timed from the"
        " press to its frame, as the median of three newly opened pages. At 60 a second a frame is 16.7 ms."
    ]
    yield Table("Viewing a map", ("", "Figure", "Target", ""), rows, notes)


@contextmanager
def _new_page() -> Iterator[Page]:
    """Playwright holds this thread's event loop while it lives, so nothing else can be measured meanwhile."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(whole=True)) as it,
    ):
        yield it.new_page(viewport={"width": 1280, "height": 860})


def _set_out(gm: Client, side: int) -> Client:
    gm.add_character("Surveyor")
    plan = {"rules": "hexes", "name": "Surveying", "start": {"col": side // 2, "row": side // 2}}
    return gm.set_out({**plan, "map": hexes.upload(gm, side), "options": {"sight": 5}})


def _over_http(port: int, journey: Client, side: int) -> Iterator[tuple[str, Row]]:
    in_view = f"map/picture?radius=15&col={side // 2}&row={side // 2}"
    paths = {
        "overview": "map/overview",
        "picture of the hexes in view": in_view,
        "PNG of the hexes within 6": "map/picture?format=png&radius=6",
        "PNG with no radius": "map/picture?format=png",
    }
    for what, path in paths.items():
        request = Request("GET", f"{journey.base}/{path}", journey.token)
        yield f"{what}, over HTTP", at_most(median_ms(port, [request] * 5), None, "ms")
    yield "overview's size", at_most(len(journey.request("GET", "map/overview").content) / 1_000, None, "kB")


def _through_the_page(page: Page, link: str) -> Iterator[tuple[str, Row]]:
    page.goto(link)
    presses = []
    for _ in range(3):
        page.wait_for_selector(_SETTLED)
        page.reload()
        page.wait_for_selector(_SETTLED)
        presses.append(page.get_by_role("button", name=_WHOLE).evaluate(_TIME_A_PRESS))
    yield f"**{_WHOLE}**", at_most(median(presses), 1_000, "ms")
    yield from _panning(page, "the whole map")
    page.get_by_role("button", name=_NEAR).click()
    yield from _panning(page, "from near")


def _panning(page: Page, how: str) -> Iterator[tuple[str, Row]]:
    """One long drag, and the drawing of what it brought into view."""
    page.wait_for_selector(_SETTLED)
    box = page.get_by_role("application").bounding_box()
    assert box
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] - 20)
    page.mouse.down()
    page.evaluate(_WATCH_FRAMES)
    page.mouse.move(box["x"] + box["width"] - 80, box["y"] + 80, steps=_STEPS)
    page.mouse.up()
    page.wait_for_selector(_SETTLED)
    gaps = page.evaluate(_FRAME_GAPS)
    yield f"panning {how}, median frame", at_most(median(gaps), None, "ms")
    yield f"panning {how}, p95 frame", at_most(percentile(gaps, 95), _TWO_FRAMES_MS, "ms")
    yield f"panning {how}, longest frame", at_most(max(gaps), None, "ms")
