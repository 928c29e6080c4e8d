"""What people do in the admin, with no browser."""

import json

from django.test import Client


def client_of(player):
    client = Client()
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    client.player = player
    return client


class Editor:
    """Does what the editor's script does."""

    def __init__(self, client, url):
        self.client, self.url = client, url.removesuffix("change/")
        opened = client.get(url).context["start"]
        self.drawing = json.loads(json.dumps(opened["drawing"]))
        self.revision = opened["standing"]["revision"]

    def post(self, path, **fields):
        url = path if path.startswith("/") else f"{self.url}{path}/"
        return self.client.post(url, {"drawing": json.dumps(self.drawing), **fields})

    def problems(self):
        return self.post("check").json()["problems"]

    def save(self, **fields):
        response = self.post("save", **{"revision": self.revision, **fields})
        if response.status_code == 200:
            self.revision = response.json()["standing"]["revision"]
        return response

    def publish(self):
        return self.save(publish="1")


def edit(client, design):
    return Editor(client, f"/admin/games/{design._meta.model_name}/{design.pk}/change/")


def begin(client, model, title, source):
    fields = {"title": title, "source": getattr(source, "pk", source)}
    return Editor(client, client.post(f"/admin/games/{model}/add/", fields).url)
