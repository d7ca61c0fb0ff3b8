"""Recipes as TOML: reading, overriding, checking and writing."""

import dataclasses
import difflib
import math
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import tomli_w

from unfalter.errors import UnfalterError
from unfalter.files import read_text, write_whole
from unfalter_train.recipes.schema import Recipe

_BUNDLED = Path(__file__).parent
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}

Section = TypeVar("Section")


def load(name_or_path: str, overrides: Sequence[str] = ()) -> Recipe:
    """A bundled recipe or a TOML file, with `section.key=value` overrides."""
    return _with_overrides(_read(name_or_path, ()), overrides, f"recipe {name_or_path}")


def changed(recipe: Recipe, overrides: Sequence[str]) -> Recipe:
    """The recipe with further overrides."""
    return _with_overrides(to_table(recipe), overrides, "recipe")


def save(recipe: Recipe, path: Path) -> None:
    """Write a recipe with every key, so that later changes to the bundled ones do not touch it."""
    write_whole(path, tomli_w.dumps(to_table(recipe)).encode())


def from_table(section: type[Section], table: object, source: str) -> Section:
    """A recipe, or one of its sections, from plain values."""
    try:
        built: Section = _build(section, table, "")
    except ValueError as error:
        raise UnfalterError(f"{source}: {error}") from None
    return built


def to_table(section: Any) -> dict[str, Any]:
    """A recipe, or one of its sections, as plain values with every default filled in."""
    return dataclasses.asdict(
        section, dict_factory=lambda items: {key.rstrip("_"): value for key, value in items}
    )


def _read(name_or_path: str, heirs: tuple[Path, ...]) -> dict[str, Any]:
    bundled = {path.stem: path for path in sorted(_BUNDLED.glob("*.toml"))}
    path = bundled.get(name_or_path, heirs[-1].parent / name_or_path if heirs else None)
    path = path or Path(name_or_path)
    if not path.is_file():
        raise UnfalterError(
            f"no recipe {name_or_path}; name a TOML file or one of {', '.join(bundled)}"
        )
    if any(map(path.samefile, heirs)):
        raise UnfalterError(f"{path} extends itself; remove one 'extends' from the circle")
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UnfalterError(f"{path} is not TOML: {error}; correct that line") from None
    base = table.pop("extends", None)
    return table if base is None else _merged(_read(str(base), (*heirs, path)), table)


def _merged(base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    """The table's own keys come first, so that its first corpus gives the dev set."""
    merged = table | {key: value for key, value in base.items() if key not in table}
    for key, value in table.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
    return merged


def _with_overrides(table: dict[str, Any], overrides: Sequence[str], source: str) -> Recipe:
    for override in overrides:
        _override(table, override)
    match table:
        # A live teacher that is not named is the model that the run starts from.
        case {"start": {"checkpoint": start}, "teacher": {"live": True} as teacher}:
            table["teacher"] = {"checkpoint": start} | dict(teacher)
    return from_table(Recipe, table, source)


def _override(table: dict[str, Any], override: str) -> None:
    dotted, equals, text = (part.strip() for part in override.partition("="))
    *sections, key = dotted.split(".")
    for section in sections:
        table = table.setdefault(section, {}) if isinstance(table, dict) else table
    if not equals or not isinstance(table, dict):
        raise UnfalterError(f"cannot read --set {override}; write it like --set train.epochs=2")
    try:
        table[key] = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        table[key] = text  # The shell has taken the quotes off.


def _build(kind: Any, value: object, key: str) -> Any:
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise ValueError(f"{key} is {value!r}; choose from {', '.join(get_args(kind))}")
        return value
    if kind in _KINDS:
        if type(value) is kind or (kind is float and type(value) is int):
            return float(value) if kind is float and isinstance(value, int) else value
        raise ValueError(f"{key} is {value!r}; give {_KINDS[kind]}")
    if not isinstance(value, dict):
        raise ValueError(f"{key} is {value!r}; give a table of keys")
    prefix = f"{key}." if key else ""
    if get_origin(kind) is dict:
        return {
            name: _build(get_args(kind)[1], item, prefix + name) for name, item in value.items()
        }
    fields = {field.name.rstrip("_"): field for field in dataclasses.fields(kind)}
    arguments = {}
    for name, item in value.items():
        if name not in fields:
            close = difflib.get_close_matches(name, fields, n=1)
            advice = f"did you mean {prefix}{close[0]}?" if close else f"use {', '.join(fields)}"
            raise ValueError(f"unknown key {prefix}{name}; {advice}")
        built = arguments[fields[name].name] = _build(fields[name].type, item, prefix + name)
        if "range" in fields[name].metadata:
            low, high = fields[name].metadata["range"]
            if not (low <= built <= high and math.isfinite(built)):
                wanted = f"of {low} or more" if math.isinf(high) else f"from {low} to {high}"
                raise ValueError(f"{prefix}{name} is {built}; give a number {wanted}")
    return kind(**arguments)
