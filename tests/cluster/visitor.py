"""What a browser sends: cookies, forms with their token, and an origin."""

import httpx

from tests.support.client import PASSWORD, PATIENCE_S, Socket


class Visitor:
    def __init__(self, site, tls=False, **options):
        self.site, self.tls = site, tls
        self.http = httpx.Client(
            base_url=site.url,
            headers={"Origin": site.url},
            timeout=PATIENCE_S,
            trust_env=False,
            transport=httpx.HTTPTransport(verify=tls, **options),
        )

    def submit(self, path, **fields):
        """Sends a page's form, which must be accepted."""
        self.http.get(path).raise_for_status()
        token = self.http.cookies["csrftoken"]
        response = self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})
        assert response.status_code == 302, response.text
        return response

    def log_in(self, name):
        self.submit("/accounts/login/", username=name, password=PASSWORD)
        return self

    def socket(self, match_id, site=None, query=""):
        site = site or self.site
        socket = Socket(
            f"{site.socket_url}/ws/matches/{match_id}/{query}",
            origin=site.url,
            additional_headers={"Cookie": f"sessionid={self.http.cookies['sessionid']}"},
            ssl=self.tls or None,
        )
        socket.first = socket.receive()
        return socket
