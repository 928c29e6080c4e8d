import pytest

from tests.browser.editor.desk import Desk
from tests.browser.people import log_in
from tests.support.client import PASSWORD

MAKE_DESIGNER = """
from games.designs.built_ins import designers
from django.contrib.auth.models import Permission
designer = Player.objects.create_user({name!r}, password={password!r}, is_staff=True)
designer.groups.add(designers())
designer.user_permissions.add(Permission.objects.get(codename="change_built_ins"))
"""


@pytest.fixture(scope="session")
def designer(shared_site):
    shared_site.shell(MAKE_DESIGNER.format(name="Dora", password=PASSWORD))
    return "Dora"


@pytest.fixture
def new_desk(new_page, designer):
    """Logs the designer in to the admin, in a browser of their own."""

    def open_desk(**options):
        page = new_page(**{"viewport": {"width": 1366, "height": 900}, **options})
        log_in(page, designer)
        page.goto("/admin/")
        return Desk(page)

    return open_desk


@pytest.fixture
def desk(new_desk):
    return new_desk()
