"""Caddy on loopback, with the Caddyfile that is shipped and its own certificate authority."""

import ssl
import subprocess
from pathlib import Path

import httpx

from tests.cluster.nginx import DEPLOY, replaced
from tests.support.services import find_program, free_port, wait_until
from tests.support.site import Site

# It asks no public authority, leaves the system's trust alone, and listens on one port.
ON_LOOPBACK = """local_certs
skip_install_trust
default_bind 127.0.0.1
auto_https disable_redirects"""


class Caddy:
    sign_up = Site.sign_up

    def __init__(self, folder):
        self.program = find_program("caddy", install="apt-get install caddy")
        self.folder = Path(folder)
        self.url = f"https://127.0.0.1:{free_port()}"
        self.socket_url = self.url.replace("https", "wss")
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self.process:
            self.process.kill()
            self.process.wait()

    def start(self, site):
        changes = {"admin off": f"admin off\n{ON_LOOPBACK}", "duration 10s": "duration 1ms"}
        config = self.folder / "Caddyfile"
        config.write_text(replaced((DEPLOY / "small/Caddyfile").read_text(), changes))
        environment = {"MAZESITE_URL": self.url, "UPSTREAM": f"127.0.0.1:{site.port}"}
        with (self.folder / "caddy.log").open("w") as log:
            self.process = subprocess.Popen(
                [self.program, "run", "--config", config],
                env=environment | {"HOME": str(self.folder)},
                stdout=log,
                stderr=log,
            )
        wait_until(self._answers, "Caddy")

    @property
    def log(self):
        return (self.folder / "caddy.log").read_text()

    def _answers(self):
        assert self.process.poll() is None, self.log
        root = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        try:
            self.tls = ssl.create_default_context(cafile=root)
            self.tls.maximum_version = ssl.TLSVersion.TLSv1_2  # as for `Nginx`
            return httpx.get(f"{self.url}/healthz", verify=self.tls, trust_env=False).is_success
        except (OSError, httpx.TransportError):
            return False
