"""Joins each page's script with all that it imports, so that a phone fetches one file, not eighty.

The well-kept bundlers need Node.js, which installing must not. This one knows only the forms that
our modules use: imports by name, and exported constants, functions and classes.
"""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

import rjsmin
from django.conf import settings
from servestatic.storage import CompressedStaticFilesStorage

SCRIPTS: Final = "frontend/js/"
IMPORT: Final = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"(\.[^"]+)";', re.MULTILINE)
EXPORT: Final = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
UNKNOWN_FORM: Final = re.compile(r"^(?:import|export) .*", re.MULTILINE)


class BundlingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        # From the sources, since another worker may be bundling the copies.
        sources = {
            Path(name).as_posix(): Path(storage.path(path)).read_text(encoding="utf-8")
            for name, (storage, path) in paths.items()
            if Path(name).is_relative_to(SCRIPTS)
        }
        for name, script in bundle(sources, settings.STATIC_VERSION).items():
            Path(self.path(name)).write_text(script, encoding="utf-8")
        return super().post_process(paths, **options)


def bundle(sources: Mapping[str, str], version: str) -> dict[str, str]:
    """One script for each module that no other imports. It keeps that module's exports."""
    imports = {
        name: [_resolve(name, address) for _names, address in IMPORT.findall(source)]
        for name, source in sources.items()
    }

    def in_running_order(name: str, seen: set[str]) -> list[str]:
        if name in seen:
            return []
        seen.add(name)
        return [*(each for one in imports[name] for each in in_running_order(one, seen)), name]

    imported = {name for names in imports.values() for name in names}
    shared = {name: rjsmin.jsmin(_run_once(name, sources[name])) for name in imported}
    # The bundles of one page have modules in common, whose state they must share.
    head = f'const $modules = (globalThis[Symbol.for("{version}")] ??= {{}});'
    scripts = {}
    for name in sources.keys() - imported:
        *needed, _itself = in_running_order(name, set())
        own = rjsmin.jsmin(_link_imports(name, sources[name]))
        scripts[name] = "\n".join([head, *(shared[each] for each in needed), own])
    return scripts


def _run_once(name: str, source: str) -> str:
    exports = ", ".join(exported for _declaration, exported in EXPORT.findall(source))
    body = EXPORT.sub(r"\1", _link_imports(name, source))
    if unknown := UNKNOWN_FORM.search(body):
        raise ValueError(f"{name} cannot be bundled, because of: {unknown[0]}")
    return f"{_entry(name)} ??= (() => {{\n{body}\nreturn {{{exports}}};\n}})();"


def _link_imports(name: str, source: str) -> str:
    return IMPORT.sub(
        lambda found: f"const {found[1]} = {_entry(_resolve(name, found[2]))};" if found[1] else "",
        source,
    )


def _entry(name: str) -> str:
    return f'$modules["{name.removeprefix(SCRIPTS)}"]'


def _resolve(importer: str, address: str) -> str:
    return posixpath.normpath(f"{importer}/../{address}")
