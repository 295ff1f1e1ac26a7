"""Running the code that a guide prints."""

import re
import subprocess
from pathlib import Path


def text_of(guide):
    return (Path(__file__).parents[2] / "docs" / guide).read_text(encoding="utf-8")


def code_in(guide, language, service):
    found = re.search(rf"^```{language}\n(.*?)^```", text_of(guide), re.DOTALL | re.MULTILINE)
    return found[1].replace("http://127.0.0.1:8000", service.url)


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
