import pytest

from tests.browser.editor.desk import Desk
from tests.support.client import PASSWORD

MAKE_DESIGNER = """
from games.built_ins import designers
Player.objects.create_user({name!r}, password={password!r}, is_staff=True).groups.add(designers())
"""


@pytest.fixture(scope="package")
def designer(shared_site):
    shared_site.shell(MAKE_DESIGNER.format(name="Dora", password=PASSWORD))
    return "Dora"


@pytest.fixture
def new_desk(new_page, designer):
    """Logs the designer in to the admin, in a browser of their own."""

    def open_desk(**options):
        page = new_page(**{"viewport": {"width": 1366, "height": 900}, **options})
        page.goto("/admin/")
        page.get_by_label("Name").fill(designer)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("button", name="Log out").wait_for()
        return Desk(page)

    return open_desk


@pytest.fixture
def desk(new_desk):
    return new_desk()
