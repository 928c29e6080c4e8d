import pytest

from tests.browser.maze.runner import Runner


@pytest.fixture
def new_runner(new_page, site):
    return lambda **options: Runner(new_page(**options), site)
