"""nginx on loopback, with the site file that is shipped and a certificate made on the spot."""

import ssl
import subprocess
from pathlib import Path

import httpx

from tests.support.services import find_program, free_port, wait_until
from tests.support.site import Site

DEPLOY = Path(__file__).parents[2] / "deploy"
TEMPORARY_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


class Nginx:
    sign_up = Site.sign_up

    def __init__(self, folder):
        self.program = find_program("nginx", install="apt-get install nginx")
        self.folder = Path(folder)
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.socket_url = f"wss://127.0.0.1:{self.port}"
        self.settings = {"MAZESITE_URL": self.url, "MAZESITE_TRUSTED_PROXIES": "127.0.0.1"}
        self.process = None
        request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mazesite"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        openssl = find_program("openssl", install="apt-get install openssl")
        command = [openssl, *request.split(), *files.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        # `Socket` reads in one thread and writes in another. TLS 1.3 sends tickets after the
        # handshake, and a write that comes while OpenSSL reads them can be lost.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self.process:
            self.process.terminate()
            self.process.wait()

    def start(self, sites):
        config = self.folder / "nginx.conf"
        config.write_text(self._config(sites))
        self.process = subprocess.Popen(
            [self.program, "-p", self.folder, "-c", config, "-e", "log"]
        )
        wait_until(self._answers, "nginx")

    def _config(self, sites):
        """Only addresses and paths differ from what is shipped."""
        site = {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "/etc/mazesite/tls": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }
        line = "server 127.0.0.1:{} max_fails=0;".format
        upstream = {line(8000): " ".join(line(each.port) for each in sites)}
        return "\n".join(
            [
                "daemon off; master_process off; pid nginx.pid; events {} http {",
                *(f"{name}_temp_path {name};" for name in TEMPORARY_PATHS),
                replaced((DEPLOY / "nginx/upstream.conf").read_text(), upstream),
                replaced((DEPLOY / "nginx/site.conf").read_text(), site),
                "}",
            ]
        )

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return httpx.get(f"{self.url}/healthz", verify=self.tls, trust_env=False).is_success
        except httpx.TransportError:
            return False
