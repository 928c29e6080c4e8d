"""Chromium, which reads the imports for itself, agrees with the server about what a page needs."""

UNANNOUNCED = """() => {
  const named = [...document.querySelectorAll("link, script")].map((it) => it.href ?? it.src);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  return loaded.filter((url) => /\\/static\\/.*\\.js$/.test(url) && !named.includes(url));
}"""


def test_no_script_of_a_match_waits_to_be_discovered(new_page):
    page = new_page()
    page.goto("/maze/")
    assert page.evaluate(UNANNOUNCED) == []

    page.goto("/")
    with page.expect_navigation():
        page.locator(".mall-door .primary").click()
    page.locator("[data-status=playing] canvas").first.wait_for()
    assert page.evaluate(UNANNOUNCED) == []
