"""Lessons, concept cards and questions, as data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load(folder: str) -> dict[str, dict[str, Any]]:
    """Every TOML file in one of this package's folders, by its name."""
    paths = sorted(files(__name__).joinpath(folder).iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".toml"): tomllib.loads(path.read_text("utf-8"))
        for path in paths
        if path.name.endswith(".toml")
    }
