"""The browser libraries that web/package.json pins, and the Deno that fetches and runs them."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from deno import find_deno_bin

from bookkit.paths import WEB

# Packages stay in Deno's own cache, so every checkout and build shares one download.
_PINNED = ["--node-modules-dir=none", "--frozen"]
# The system's certificates too, or the download stalls behind a university's or firm's proxy.
_SETTINGS = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


class DenoFailed(RuntimeError):
    pass


def deno(command: str, *arguments: str | Path, given: str = "") -> str:
    """Run one of Deno's commands on the pinned packages, and return what it prints."""
    done = subprocess.run(
        [find_deno_bin(), command, *_PINNED, *arguments],
        input=given,
        cwd=WEB,
        env=_SETTINGS | dict(os.environ),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise DenoFailed(f"deno {command} failed. The first build needs a network.\n{done.stderr}")
    return done.stdout


@cache
def packages() -> dict[str, Path]:
    """The folder of each package, including those that others need. Downloaded once."""
    deno("install")
    found = json.loads(deno("info", "--json", "scripts/typeset.js"))["npmPackages"].values()
    return {each["name"]: Path(each["localPath"]) for each in found}


@cache
def bundled(entry: str) -> str:
    """One script made of ``web/<entry>`` and all that it imports, less any style sheets."""
    with TemporaryDirectory() as folder:
        script = Path(folder, "bundle.js")
        deno("bundle", "--platform=browser", "--format=iife", "--minify", "-o", script, entry)
        return script.read_text(encoding="utf-8")


def run_script(name: str, given: Any, *permissions: str) -> Any:
    """Run ``web/scripts/<name>``, which reads JSON and prints JSON."""
    script = WEB / "scripts" / name
    return json.loads(deno("run", *permissions, script, given=json.dumps(given)))
