import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OURS = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_whatever_the_site_imports_is_a_declared_dependency():
    requirements = map(Requirement, PYPROJECT["project"]["dependencies"])
    declared = {canonicalize_name(requirement.name) for requirement in requirements}
    known = {*sys.stdlib_module_names, *OURS} | {
        module
        for module, providers in packages_distributions().items()
        if declared & {*map(canonicalize_name, providers)}
    }
    undeclared = {
        name: path
        for package in OURS
        for path in (ROOT / package).rglob("*.py")
        for name in imported_by(path)
        if name not in known
    }
    assert not undeclared
