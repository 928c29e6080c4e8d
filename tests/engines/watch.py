"""WebKit's driver can neither report script errors nor preload a script, so the server adds one."""

from pathlib import Path

from django.http import HttpResponse

SCRIPT = Path(__file__).with_suffix(".js").read_text()


def add_script(get_response):
    def respond(request):
        if request.path == "/watch.js":
            return HttpResponse(SCRIPT, content_type="text/javascript")
        page = get_response(request)
        if page.get("Content-Type", "").startswith("text/html"):
            page.content = page.content.replace(
                b"<head>", b'<head><script src="/watch.js"></script>'
            )
        return page

    return respond
