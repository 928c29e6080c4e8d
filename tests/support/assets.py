"""Fetches a page as a browser would on a first visit."""

import re
from urllib.parse import urljoin


def load_with_everything_it_needs(client, url):
    """Follows links to static files and imports between modules. Gives each file's response."""
    responses, waiting = {}, [url]
    while waiting:
        url = waiting.pop()
        if url not in responses:
            responses[url] = response = client.get(url)
            assert response.status_code == 200, url
            found = r'(?:href|src)="(/static/[^"]+)"|^(?:import|export|\}) .*?"(\.[^"]+)";'
            links = re.findall(found, response.text, re.MULTILINE)
            waiting += [urljoin(url, asset or module) for asset, module in links]
    return responses
