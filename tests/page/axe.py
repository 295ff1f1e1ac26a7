"""Checking that everyone can use what a page shows."""

import os
from pathlib import Path

import pytest

_SCRIPT = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


class Axe:
    def __init__(self, sitter):
        if not _SCRIPT.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs axe: run `npm install`.")
        self._sitter = sitter
        sitter.page.evaluate(_SCRIPT.read_text())

    def check(self, within="body"):
        sitter = self._sitter
        sitter.line.settle()
        found = sitter.page.evaluate("(within) => axe.run(within, {resultTypes: ['violations']})", within)
        serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        faults = [(each["id"], node["html"]) for each in serious for node in each["nodes"]]
        assert not faults, faults
        assert sitter.fits_its_screen()
