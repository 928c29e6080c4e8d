"""Lists the public names of the Python modules, and tells whether old calls still fit."""

import ast
import inspect
from enum import Enum
from functools import cached_property
from importlib import import_module
from inspect import Parameter

from django.utils import functional
from msgspec import Struct

from tests.games.released import HERE, write

ROOT = HERE.parents[2]
PACKAGES = ("games", "lobbies")
PROPERTIES = (property, cached_property, functional.cached_property)
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def parameters(function):
    """Such as `a b= *more .c .d= **rest`: `=` marks a default, and `.` a keyword only."""
    marks = STARS | {Parameter.KEYWORD_ONLY: "."}
    return " ".join(
        marks.get(each.kind, "") + name + ("" if each.default is each.empty else "=")
        for name, each in inspect.signature(function).parameters.items()
    )


def takes_old_calls(now, then):
    """Both are as `parameters` gives them."""

    def in_order(words):
        return [word.rstrip("=") for word in words if word[0] not in "*."]

    def named(words):
        return {word.strip(".="): word.endswith("=") for word in words if word[0] != "*"}

    def stars(words):
        return {word.count("*") for word in words} - {0}

    now, then = now.split(), then.split()
    optional, was_optional = named(now), named(then)
    # What went to `*more` must not land in a new parameter.
    kept = None if 1 in stars(then) else len(in_order(then))
    return (
        in_order(now)[:kept] == in_order(then)
        and stars(now) >= stars(then)
        and optional.keys() >= was_optional.keys()
        and all(optional[name] for name in optional if was_optional.get(name, True))
    )


def _defined(path):
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for each in (part for target in targets for part in ast.walk(target)):
                if isinstance(each, ast.Name) and each.id[0].isupper():
                    yield each.id


def _entries(name, value):
    """Names with their parameters, or None. What a class inherits from a library is left out."""
    if not inspect.isclass(value):
        yield name, parameters(value) if inspect.isfunction(inspect.unwrap(value)) else None
        return
    ours = [cls for cls in value.__mro__[::-1] if cls.__module__.split(".")[0] in PACKAGES]
    members = {key: member for cls in ours for key, member in vars(cls).items()}
    is_built_here = "__init__" in members or "_fields" in members or issubclass(value, Struct)
    yield name, parameters(value) if is_built_here and not issubclass(value, Enum) else None
    for key, member in members.items():
        if key.startswith("_"):
            continue
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f"{name}.{key}", parameters(getattr(value, key))
        elif isinstance(member, PROPERTIES) or key.isupper():
            yield f"{name}.{key}", None


def record(folder):
    paths = [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]
    modules = {}
    for path in [*paths, ROOT / "mazesite/cli.py"]:
        parts = path.relative_to(ROOT).with_suffix("").parts
        if "migrations" not in parts:
            module = import_module(".".join(parts).removesuffix(".__init__"))
            names = [*_defined(path), *getattr(module, "__all__", ())]
            public = [name for name in names if not name.startswith("_")]
            modules[module.__name__] = dict(
                entry for name in public for entry in _entries(name, getattr(module, name))
            )
    write(folder / "names.json.xz", modules)
