"""A browser keeps the page's files, and never keeps one past a change."""

import re
import shutil

import pytest

from api.routes.plugins import WEB
from api.routes.table_page import read_edition

_FETCHED = """() => performance.getEntriesByType("resource")
  .filter((it) => it.name.endsWith(".js") && it.transferSize).length"""


@pytest.fixture
def start(service):
    return re.search(r'src="(page/\w+/table/start.js)"', service.http.get("/").text)[1]


def test_a_second_visit_fetches_no_module(new_browser, service):
    page = new_browser().new_page()
    page.goto(service.url)
    assert page.evaluate(_FETCHED) > 50

    page.reload()

    assert page.evaluate(_FETCHED) == 0
    assert service.http.get("/").headers["cache-control"] == "no-cache"


def test_a_change_to_one_file_moves_them_all(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    assert read_edition(web).digest == read_edition(WEB).digest

    (web / "client" / "cairnway.js").write_text("export {};")

    assert read_edition(web).digest != read_edition(WEB).digest


def test_a_file_that_another_releases_page_asks_for_is_not_to_be_kept(service, start):
    own, others = service.http.get(start), service.http.get("/page/0/table/start.js")

    assert own.content == others.content == (WEB / "table" / "start.js").read_bytes()
    assert "immutable" in own.headers["cache-control"]
    assert others.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("name", ["nothing.js", "index.html", "..%2F..%2Fapp.py"])
def test_only_the_pages_own_files_are_there(service, start, name):
    assert service.http.get(start.replace("start.js", name)).status_code == 404
