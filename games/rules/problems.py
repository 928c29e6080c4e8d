"""What the checks of layouts and tile sets report. Whatever shows a problem translates it."""

from collections.abc import Callable

from msgspec import Struct

from games.rules.grid import Point

Translate = Callable[[str], str]


class Phrase(Struct, frozen=True):
    """A marked English text, and the values of its `%(named)s` placeholders."""

    text: str
    values: "tuple[tuple[str, Phrase | str | int | None], ...]" = ()

    def words(self, translate: Translate) -> str:
        """Of the values, only phrases are translated."""
        return translate(self.text) % {
            name: value.words(translate) if isinstance(value, Phrase) else value
            for name, value in self.values
        }


def phrase(text: str, **values: Phrase | str | int | None) -> Phrase:
    return Phrase(text, tuple(values.items()))


class Problem(Struct, frozen=True):
    """`tile` and `square` are None where the fault is not that of one tile, or of one square."""

    tile: str | None
    square: Point | None
    fault: Phrase  # what is wrong, then the fix

    def message(self, translate: Translate = str) -> str:
        return self.fault.words(translate)

    def with_place(self, translate: Translate = str) -> str:
        place = " ".join(str(part) for part in (self.tile, list(self.square or ())) if part)
        return f"{place}: {self.message(translate)}" if place else self.message(translate)

    def __str__(self) -> str:
        return self.with_place()
