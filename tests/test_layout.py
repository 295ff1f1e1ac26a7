import ast
import sys
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory

import api
import domain
import migrations
from domain.games import GAMES

ROOT = Path(domain.__file__).parents[1]

# The standard library's doors to the clock, to chance and to the outside.
IMPURE = {"asyncio", "os", "pathlib", "random", "secrets", "socket", "subprocess", "time", "uuid"}


def files_of(*packages):
    return [file for package in packages for file in Path(package.__file__).parent.rglob("*.py")]


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_domain_imports_only_msgspec_and_the_pure_standard_library():
    imported = {name.partition(".")[0] for file in files_of(domain) for name in imported_by(file)}

    assert imported - (sys.stdlib_module_names - IMPURE) == {"domain", "msgspec"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nothing_outside_a_games_folder_imports_it(game):
    folder = game.plan.__module__.split(".")[:2]
    outside = [file for file in files_of(api, domain) if not file.is_relative_to(ROOT.joinpath(*folder))]

    assert [file for file in outside for name in imported_by(file) if name.split(".")[:2] == folder] == []


def test_the_revision_that_a_start_looks_for_is_the_latest():
    assert ScriptDirectory(Path(migrations.__file__).parent).get_current_head() == migrations.HEAD
