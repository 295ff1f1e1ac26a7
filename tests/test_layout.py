import ast
import re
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


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_pages_shared_code_names_no_game(game):
    page = ROOT / "api/web/table"
    own = {rule.name for rule in game.rules} - {
        each.name for other in GAMES.values() if other is not game for each in other.rules
    }
    words = [f'"{word}"' for word in (game.name, game.sheet.__name__, game.plan.__name__, *own)]
    words.append(f"/{game.name}/")
    shared = [file for file in page.rglob("*.js") if not file.is_relative_to(page / "games")]
    texts = {
        file: file.read_text().replace('"hex", "hexes"', "").replace('.get("travel")', "") for file in shared
    }

    assert [(file.name, word) for file in shared for word in words if word in texts[file]] == []


def test_no_game_refuses_in_the_apis_words():
    """Players read a refusal, so it names no field and no command as a program would."""
    names = [rule.name for game in GAMES.values() for rule in game.rules if "-" in rule.name]
    games = [file for game in GAMES for file in (ROOT / "domain" / game).rglob("*.py")]
    raises = [
        node
        for file in games
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Raise)
    ]
    texts = [
        each.value
        for node in raises
        for each in ast.walk(node)
        if isinstance(each, ast.Constant) and " " in str(each.value)
    ]

    assert len(texts) > 100
    assert [text for text in texts if any(word in text for word in ("`", "_", *names))] == []


def test_a_fractions_default_is_written_as_one():
    """A snapshot reads 1 back as 1.0, and would then differ from its replay."""
    fields = [
        node
        for file in files_of(domain)
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.AnnAssign)
        and re.match(r"(Annotated\[)?float\b", ast.unparse(node.annotation))
    ]
    defaults = [each.value.value for each in fields if isinstance(each.value, ast.Constant)]

    assert defaults
    assert [each for each in defaults if isinstance(each, int)] == []
