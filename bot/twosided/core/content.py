"""Loads data files into typed models."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError


class Content(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


Model = TypeVar("Model", bound=Content)


class FaultyContent(Exception):
    """Names the file, and the entry in it."""


def read_tables(package: str) -> dict[str, dict[str, Any]]:
    """Every TOML file in a package's `data` folder, by its name."""
    tables = {}
    for path in sorted(files(package).joinpath("data").iterdir(), key=lambda path: path.name):
        try:
            if path.name.endswith(".toml"):
                tables[path.name.removesuffix(".toml")] = tomllib.loads(path.read_text("utf-8"))
        except tomllib.TOMLDecodeError as error:
            raise FaultyContent(f"{package}: {path.name}: {error}") from None
    return tables


def checked(model: type[Model], table: object, where: str) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise FaultyContent(f"{where}: {faults}") from None


def load(package: str, model: type[Model]) -> dict[str, Model]:
    return {name: checked(model, table, f"{package}: {name}.toml") for name, table in read_tables(package).items()}
