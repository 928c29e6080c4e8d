"""Finds the texts that a player reads, and brings the `.po` files up to date with them.

Run `python -m mazesite.catalogues`, or add the folders to do: `de pt_BR`. See docs/languages.md.
"""

import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

from mazesite.static_files import CATALOGUES, PROJECT_ROOT

PACKAGES: Final = ("frontend", "lobbies", "games", "mazesite")
SUFFIXES: Final = {"django": (".html", ".txt", ".py"), "djangojs": (".js",)}
# Parts of the paths that only staff read. Those stay in English.
FOR_STAFF: Final = (
    *("/admin", "mazesite/checks", "/management/", "/migrations/", "games/designs/commands.py"),
    "games/models/design.py",
    *(f"lobbies/models/{name}.py" for name in ("closure", "gathering", "lobby")),
)
KEYWORDS: Final[dict[str, Any]] = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}
NOTICES: Final[dict[str, Any]] = {"gettext_noop": None}  # what the admin tells players
HEADER: Final = "# Made by a language model, and not reviewed by a native speaker."


def path_of(locale: str, domain: str) -> Path:
    return CATALOGUES / locale / "LC_MESSAGES" / f"{domain}.po"


def read(locale: str, domain: str) -> Catalog:
    with path_of(locale, domain).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue: Catalog, locale: str, domain: str) -> None:
    path = path_of(locale, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def sources(domain: str) -> Iterator[str]:
    for package in PACKAGES:
        for path in sorted((PROJECT_ROOT / package).rglob("*")):
            name = path.relative_to(PROJECT_ROOT).as_posix()
            if path.suffix in SUFFIXES[domain] and (not is_for_staff(name) or "/admin/" in name):
                yield name


def is_for_staff(name: str) -> bool:
    return any(part in name for part in FOR_STAFF)


def marked_texts(domain: str) -> Catalog:
    found = Catalog()
    for place in sources(domain):
        path = PROJECT_ROOT / place
        code = path.read_text(encoding="utf-8")
        if path.suffix in (".html", ".txt"):  # it becomes Python, but for its indentation
            code = "\n".join(line.lstrip() for line in templatize(code).splitlines())
        if "gettext" not in code:
            continue
        method = "javascript" if path.suffix == ".js" else "python"
        options: Any = {"parse_template_string": True}
        marks = NOTICES if is_for_staff(place) else KEYWORDS
        texts = extract(method, BytesIO(code.encode()), marks, ["Translators:"], options, True)
        for _line, text, notes, context in texts:
            found.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    return found


def update(locale: str, domain: str, texts: Catalog) -> int:
    """Keeps the translations of the texts that remain. Gives the number that have none."""
    if path_of(locale, domain).exists():
        catalogue = read(locale, domain)
    else:
        catalogue = Catalog(locale, header_comment=HEADER, project="Mazesite", fuzzy=False)
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue, locale, domain)
    return sum(not each.string or "" in _forms(each.string) for each in catalogue if each.id)


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def main(locales: list[str]) -> None:
    for domain in SUFFIXES:
        texts = marked_texts(domain)
        for locale in locales or sorted(path.name for path in CATALOGUES.iterdir()):
            missing = update(locale, domain, texts)
            print(f"{path_of(locale, domain).relative_to(PROJECT_ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
