"""What releases have stored, a folder for each, and the code that records it: see `record`."""

import json
import lzma
from pathlib import Path

import msgspec

HERE = Path(__file__).parent
WORDING = ("brief", "briefs", "reason")  # fields that are for people to read, and may be reworded


def releases_with(name):
    return sorted(path.parent for path in HERE.glob(f"*/{name}"))


def read(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def write(path, value):
    path.write_bytes(lzma.compress(msgspec.json.encode(value)))


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def differences(now, then, where=""):
    """Where what was there no longer is. Fields may have been added, and wording may change."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{where}/{key} is gone"
            elif key not in WORDING:
                yield from differences(now[key], value, f"{where}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif now != then:
        yield f"{where} was {then!r:.400} and is {now!r:.400}"


def assert_holds(now, then, where=""):
    found = list(differences(as_json(now), then, where))
    assert not found, "\n".join(found[:10])
