"""The site as people install it: outside the checkout, with nothing but the package."""

import re
import shutil
import site as python_site
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.assets import load_with_everything_it_needs
from tests.support.site import Site

pytestmark = pytest.mark.service

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository that holds this tree as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run("git", *arguments, cwd=folder)
    return folder


def install(source, folder):
    """Installs into a new environment that borrows only the dependencies from this one."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-deps", source)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text("\n".join(python_site.getsitepackages()))
    return (str(folder / "bin" / "mazesite"),)


@pytest.mark.parametrize("kind", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_an_installed_site_serves_both_games_with_all_their_modules(kind, repository, tmp_path):
    source = f"git+{repository.as_uri()}"
    if kind == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, repository)
        [source] = tmp_path.glob("*.whl")
    command = install(source, tmp_path / "environment")
    (data := tmp_path / "data").mkdir()

    no_programs = {"PATH": str(data)}  # so no gettext either
    with (
        Site(data, command=command, **no_programs) as site,
        httpx.Client(trust_env=False) as client,
    ):
        assert site.shell("import games; print(games.__file__)").startswith(str(tmp_path))
        match_id = site.sign_up().start_match(game="mall")
        for page in ("/maze/", f"/matches/{match_id}/"):
            _page, *files = load_with_everything_it_needs(client, site.url + page).values()
            assert sum(file.url.path.endswith(".js") for file in files) == 2  # both are bundles
            assert all("immutable" in file.headers["cache-control"] for file in files)
        german = client.get(f"{site.url}/rules/maze/", headers={"Accept-Language": "de"}).text
        assert "Bestenlisten" in german
        assert "Norden" in client.get(site.url + re.search(r"/language/\S+js", german)[0]).text
        assert "DEBUG" not in client.get(f"{site.url}/nowhere/").text
        assert site.url in site.log
        assert (data / "secret_key").stat().st_mode & 0o077 == 0
