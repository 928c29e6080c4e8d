from pathlib import Path

import pytest

from tests.engines import drivers
from tests.engines.person import Person
from tests.support.site import Site

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    watched = {"DJANGO_SETTINGS_MODULE": "tests.engines.settings", "PYTHONPATH": str(ROOT)}
    with Site(tmp_path_factory.mktemp("engines"), **watched) as site:
        yield site
        assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="package")
def firefox_driver():
    with drivers.firefox() as driver:
        driver.set_window_size(1280, 800)
        yield driver


@pytest.fixture(scope="package")
def webkit_driver(tmp_path_factory):
    with drivers.webkit(tmp_path_factory.mktemp("webkit")) as driver:
        driver.set_window_size(450, 850)  # as near to a phone as its window gets
        yield driver


def visit(driver, site):
    """A newcomer on the home page. A script error or a policy violation fails the test."""
    person = Person(driver, site)
    person.open("/privacy/")  # not home: WebKit may say that it has loaded again before it has
    driver.delete_all_cookies()
    person.open("/")
    yield person
    assert person.take_errors() is None


@pytest.fixture
def firefox(firefox_driver, site):
    yield from visit(firefox_driver, site)


@pytest.fixture
def webkit(webkit_driver, site):
    yield from visit(webkit_driver, site)
