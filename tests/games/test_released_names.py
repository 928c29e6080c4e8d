"""The Python names that releases made public."""

from importlib import import_module

import pytest

from tests.games.released import read, releases_with
from tests.games.released.names import parameters, takes_old_calls


def faults(module, names):
    for name, then in names.items():
        value = import_module(module)
        try:
            for part in name.split("."):
                value = getattr(value, part)
        except AttributeError:
            yield f"{module}.{name} is gone"
            continue
        if then is not None and not takes_old_calls(now := parameters(value), then):
            yield f"{module}.{name} took ({then}) and takes ({now})"


@pytest.mark.parametrize("release", releases_with("names.json.xz"), ids=lambda path: path.name)
def test_every_name_imports_from_its_old_place_and_takes_its_old_arguments(release):
    modules = read(release / "names.json.xz")
    found = [fault for module, names in modules.items() for fault in faults(module, names)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda a, b=0, *, c=0: None, True),
        (lambda a=0, b=0, new=0, c=0, *, newer=0: None, True),
        (lambda b, a=0, *, c=0: None, False),
        (lambda a, new=0, b=0, *, c=0: None, False),
        (lambda a, renamed=0, *, c=0: None, False),
        (lambda a, b, *, c=0: None, False),
        (lambda a, *, b=0, c=0: None, False),
        (lambda a, b=0: None, False),
        (lambda a, b=0, *, c=0, new: None, False),
    ],
)
def test_parameters_may_only_be_added_or_made_optional(now, fits):
    assert takes_old_calls(parameters(now), "a b= .c=") is fits
