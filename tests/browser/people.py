"""What people do on the pages around the games."""

import re

from playwright.sync_api import expect

from tests.support.client import PASSWORD, new_name

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MOVING = {"reduced_motion": "no-preference"}


def sign_up(page, name=None):
    name = name or new_name()
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".account-nav").get_by_text("Account", exact=True)).to_be_attached()
    return name


def log_in(page, name):
    """Sends the login form of an account that was made through the API, and draws no page."""
    form = "/accounts/login/"
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page.request.get(form).text())[1]
    fields = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert page.request.post(form, form=fields, max_redirects=0).status == 302


def open_lobby(page, game, *, private=True, name=None):
    """Opens a lobby, as a new guest unless logged in, and gives its invite link."""
    page.goto("/lobbies/")
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_label("Game").select_option(game)
    page.get_by_label("Private").set_checked(private)
    page.get_by_role("button", name="Open a lobby").click()
    return page.get_by_role("textbox", name="Invite link").input_value()


def take_seat(page, link, *, name=None, ready=True):
    page.goto(link)
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join in").click()
    expect(page.get_by_role("button", name="I am ready")).to_be_visible()
    if ready:
        page.get_by_role("button", name="I am ready").click()
        expect(page.get_by_role("button", name="Not ready after all")).to_be_visible()


def start_match(host, *others):
    """Presses Start, waits until everybody is on the match's page, and gives its id."""
    host.get_by_role("button", name="Start").click()
    for page in (host, *others):
        page.wait_for_url("**/matches/*/")
    return host.url.split("/")[-2]
