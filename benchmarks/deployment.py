"""The services of deploy/compose.yaml as processes on loopback, behind the real Caddyfile.

Commands and settings are those that Compose works out. Only hosts, ports and folders are changed.
"""

import base64
import hashlib
import json
import os
import secrets
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import requests
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from requests.adapters import HTTPAdapter

from benchmarks.cluster import Cluster
from scripts.servers import Server, free_port
from tests.product import LOOPBACK

DEPLOY = Path(__file__).parents[1] / "deploy"
SECRETS = ("MULTITEXT_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD", "MULTITEXT_METRICS_TOKEN")
HOST = "127.0.0.1"


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on PATH.")


class Deployment(Cluster):
    def __init__(self, folder, **settings):
        super().__init__(folder)
        self.secrets = {name: secrets.token_hex(32) for name in SECRETS}
        self.services = self._compose({**self.secrets, **settings})
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://{HOST}:{self.port}"
        self.root = self.folder / "root.crt"

    def launch(self):
        database = self.servers["postgresql"]
        database.stop()
        database.command += self.services["postgres"]["command"][1:]
        database.start()
        here = {name: self.env[name] for name in ("DATABASE_URL", "REDIS_URL")}
        self.env |= {**self.services["web"]["environment"], **here, "MULTITEXT_URL": self.url}
        self.env["no_proxy"] = HOST
        self.webs = {name: free_port() for name in ("web", "web2")}
        # All at once on an empty database, as Compose starts them.
        for name in (*self.webs, "worker", "beat"):
            changed = {"0.0.0.0": HOST, "/tmp/pulse": self.folder / f"{name}.pulse"}
            arguments = [changed.get(each, each) for each in self.services[name]["command"][1:]]
            self.add(name, *arguments, *(["--port", self.webs[name]] if name in self.webs else []))
        self._start_proxy()

    def visitor(self, address=HOST):
        """An HTTPS client at a loopback address, which trusts the site's own authority alone."""
        session, adapter = requests.Session(), HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
        session.mount("https://", adapter)
        session.trust_env, session.verify = False, str(self.root)
        return session

    def key_digest(self):
        """By which Chromium is told to trust the proxy's certificate, and no other."""
        found = ssl.get_server_certificate((HOST, self.port), ca_certs=str(self.root))
        key = x509.load_pem_x509_certificate(found.encode()).public_key()
        encoded = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        return base64.b64encode(hashlib.sha256(encoded).digest()).decode()

    def _compose(self, settings):
        copy = shutil.copytree(DEPLOY, self.folder / "deploy")
        settings |= {"MULTITEXT_HOST": HOST, "MULTITEXT_TLS": "internal"}
        filled = "".join(f"{name}={json.dumps(value)}\n" for name, value in settings.items())
        (copy / ".env").write_text((copy / "example.env").read_text() + filled)
        compose = [shutil.which("docker-compose") or program("docker")]
        compose += [] if compose[0].endswith("compose") else ["compose"]
        asked = [*compose, "--profile=gpu", "config", "--format=json"]
        env = {name: os.environ[name] for name in ("PATH", "HOME")}
        return json.loads(subprocess.check_output(asked, cwd=copy, env=env))["services"]

    def _start_proxy(self):
        def fetch_root():
            """As a phone in a room does."""
            with LOOPBACK.open(f"http://{HOST}:{self.plain_port}/root.crt") as answer:
                self.root.write_bytes(answer.read())
            self.key_digest()

        env = self.services["proxy"]["environment"] | {
            "HOME": str(self.folder),
            "CADDY_DATA": str(self.folder / "caddy"),
            "CADDY_BIND": HOST,
            "CADDY_HTTP_PORT": str(self.plain_port),
            "CADDY_HTTPS_PORT": str(self.port),
            "MULTITEXT_UPSTREAMS": " ".join(f"{HOST}:{port}" for port in self.webs.values()),
        }
        command = [program("caddy"), "run", "--config", str(DEPLOY / "Caddyfile")]
        self._keep("proxy", Server(command, self.folder / "proxy.log", probe=fetch_root, env=env))
