"""The real commands, in a data folder that the site has never used."""

import pytest

from tests.support.site import Site

pytestmark = pytest.mark.service


def test_the_commands_need_no_server_and_refuse_without_a_traceback(tmp_path):
    site = Site(tmp_path)
    exported = site.run("exportmaze", "standard")
    assert (exported.returncode, len(exported.stdout.split())) == (0, 14)
    assert site.query("SELECT count(*) FROM games_player") == [(0,)]  # so no default password
    (tmp_path / "noise").write_bytes(bytes(range(256)))
    refused = site.run("importtiles", str(tmp_path / "noise"), "--slug", "noise")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.endswith("Save it as UTF-8.\n")
    assert "Traceback" not in refused.stderr


def test_the_first_start_says_how_to_make_an_admin(site):
    assert "To make one: mazesite createsuperuser" in site.log
