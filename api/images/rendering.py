"""A map's SVG as a PNG, drawn by resvg.

Each is drawn in a process of its own. The binding keeps the interpreter's lock until it has finished, so a
thread would stop the event loop. A process can also be ended, and gives all its memory back.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import fontpkg_noto_serif as font  # type: ignore[import-untyped]

from api.images.sizing import Bounds
from domain.errors import Invalid

PNG = "image/png"

_BOUNDS = Bounds(pixels=4_000_000, side=4_000)
_SHARPEST = 2  # Pixels to a unit of the picture.
_LEGIBLE = 0.45  # Below this a name is a smudge.
_MOST_LETTERS = 70_000  # Each takes resvg about 2 kB.
_PATIENCE_SECONDS = 30

# -P keeps this folder's modules from hiding the standard library's.
_RESVG = (sys.executable, "-P", str(Path(__file__).with_name("resvg_process.py")))
_SIZE = re.compile(r'viewBox="\S+ \S+ (\d+) (\d+)"')
_TEXT = re.compile(r">([^<>]*)</text>")
# Past Latin, Greek, Cyrillic and their punctuation.
_OTHER_SCRIPTS = re.compile("[^\0-\u052f\u1e00-\u2064]")


def render_png(svg: str) -> bytes:
    """Only for what `draw` made. resvg would read a file that an `href` named, and users' text is in none."""
    try:
        command = [*_RESVG, json.dumps(_options(svg))]
        return subprocess.check_output(command, input=svg.encode(), timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise Invalid("That picture takes too long to draw as a PNG; give a smaller radius.") from None


def _options(svg: str) -> dict[str, object]:
    found = _SIZE.search(svg)
    assert found
    size = complex(*map(int, found.groups()))
    scale = _BOUNDS.scale_for(size, _SHARPEST)
    letters = "".join(_TEXT.findall(svg))
    with_text = scale >= _LEGIBLE and len(letters) <= _MOST_LETTERS
    style = f'font-family: "{font.FAMILY}"' if with_text else "display: none"
    return {
        # Given both sides, resvg may go by the shorter, which is rounded the more.
        "width" if size.real > size.imag else "height": int(max(size.real, size.imag) * scale),
        "style_sheet": f"text {{ {style} }}",
        "font_dirs": [str(font.ROOT)],
        # Finding the host's fonts can take longer than drawing, so they are only for what ours lacks.
        "skip_system_fonts": not _OTHER_SCRIPTS.search(letters),
    }
