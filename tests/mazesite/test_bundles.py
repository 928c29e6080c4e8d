"""A bundle behaves as the modules that it is made of."""

import re
import subprocess

import pytest

from mazesite.bundles import SCRIPTS, bundle
from mazesite.static_files import PROJECT_ROOT
from tests.support.services import find_program

SOURCES = {
    "count.js": 'console.log("count");\nlet n = 0;\nexport const next = () => ++n;',
    "deep/greet.js": 'import { next } from "../count.js";\n'
    "/** A comment. */\nexport function greet() {\n  return `hello,  ${next()}`;\n}",
    "effect.js": 'const n = "effect";\nconsole.log(n);',
    "one.js": 'import "./effect.js";\nimport {\n  greet,\n} from "./deep/greet.js";\n'
    "export let said;\nsaid = greet();",
    "two.js": 'import { next } from "./count.js";\nconsole.log(next());',
}
PAGE = 'const { said } = await import("./one.js"); console.log(said); await import("./two.js");'


def run_page(folder, files):
    for name, text in {**files, "page.js": PAGE, "package.json": '{"type": "module"}'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    node = find_program("node", install="apt-get install nodejs")
    return subprocess.check_output([node, folder / "page.js"], text=True).splitlines()


@pytest.mark.service
def test_two_bundles_on_a_page_run_each_module_once_and_in_order(tmp_path):
    bundles = bundle(SOURCES, "1")
    assert bundles.keys() == {"one.js", "two.js"}
    assert "comment" not in bundles["one.js"]
    expected = ["effect", "count", "hello,  1", "2"]
    assert run_page(tmp_path / "a", bundles) == run_page(tmp_path / "b", SOURCES) == expected


@pytest.mark.parametrize(
    "line", ["export let n = 0;", "export default 1;", 'import * as all from "./effect.js";']
)
def test_a_form_that_would_change_its_meaning_is_refused_by_name(line):
    with pytest.raises(ValueError, match=f"^count.js .*: {re.escape(line)}"):
        bundle(SOURCES | {"count.js": line}, "1")


def test_every_script_that_a_page_names_is_a_bundle():
    static = PROJECT_ROOT / "frontend" / "static"
    sources = {
        path.relative_to(static).as_posix(): path.read_text(encoding="utf-8")
        for path in (static / SCRIPTS).rglob("*.js")
    }
    pages = [*(PROJECT_ROOT / "frontend").rglob("*.html"), PROJECT_ROOT / "games" / "kinds.py"]
    text = "".join(path.read_text(encoding="utf-8") for path in pages)
    named = set(re.findall(rf"{SCRIPTS}[\w/-]+\.js", text))
    assert len(named) > 20
    assert named <= bundle(sources, "1").keys()
