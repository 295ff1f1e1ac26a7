"""The bots in the guide, run as they are printed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.plugins.guides import code_in, run

ROOT = Path(__file__).parents[2]
MODULES = ROOT / "node_modules"


def in_python(code, folder):
    return [sys.executable, "-c", code]


def in_typescript(code, folder):
    """It must compile, strictly, against the types that the generator's defaults give."""
    schema = ROOT / "api/web/client/schema.d.ts"
    if not schema.exists():
        pytest.skip("It needs `npm install && npm run types`.")
    (folder / "node_modules").symlink_to(MODULES)
    (folder / "schema.d.ts").symlink_to(schema)
    (folder / "bot.mts").write_text(code)
    options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--lib", "esnext", "--types", "node"]
    run(folder, MODULES / ".bin/tsc", *options, "bot.mts")
    return ["node", "bot.mjs"]


@pytest.mark.parametrize(("language", "prepare"), [("python", in_python), ("ts", in_typescript)])
def test_a_bot_of_under_40_lines_plays_for_several_people(service, scene, tmp_path, language, prepare):
    code = code_in("bots.md", language, service)
    for name, character, chat_id in (("Ana", "Wren", "8035"), ("Ben", "Bram", "4417")):
        scene.campaign.post("tokens", {"name": name, "characters": [character], "chat_id": chat_id})
    environment = os.environ | {"CAIRNWAY_TOKEN": scene.campaign.admit("Bot", role="gm").token}
    command = prepare(code, tmp_path)

    def chat(*messages):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, input="\n".join(messages), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def ids_of(label):
        return [line.split()[0] for line in menus if line.endswith(f" {label}")]

    menus = chat("8035 Menu Wren", "4417 menu bram", "4417 menu")
    (wrens, brams), (note,) = ids_of("Find the way"), ids_of("Add a note <text>")
    said = chat(
        f'8035 {wrens} {{"accept_miss": true}}',
        f"8035 {brams}",
        f'4417 {note} {{"text": "We press on."}}',
        f"zoë {brams}",
        "4417 ../undo",
    )

    assert len(code.splitlines()) < 40
    assert said[0].startswith("Find the way: Wren's ")
    assert said[1:] == [
        "Only Bram's player or the GM may act for Bram.",
        "We press on.",
        "Nobody in this campaign has that chat id; ask the GM to enter it.",
        "Say menu, or an offer's id.",
    ]
    authors = [
        (each["author"]["name"], each["author"]["via"]["name"]) for each in scene.gm.all("commits")[1:]
    ]
    assert authors == [("Ana", "Bot"), ("Ben", "Bot")]
