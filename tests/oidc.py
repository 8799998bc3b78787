"""An OpenID Connect provider on loopback, which vouches for whoever a test says is there."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, CLIENT_SECRET = "multitext", "the client's secret, of a fair length"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.person, self.audience, self.challenges = {"sub": "1"}, CLIENT_ID, {}
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *args):
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        return {
            "MULTITEXT_OIDC_ISSUER": self.issuer,
            "MULTITEXT_OIDC_NAME": "Campus",
            "MULTITEXT_OIDC_CLIENT_ID": CLIENT_ID,
            "MULTITEXT_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        }

    def authorize(self, address):
        """The address to which the browser is sent back."""
        asked, code = dict(parse_qsl(urlsplit(address).query)), secrets.token_hex()
        self.challenges[code] = asked["code_challenge"]
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        if self.path.startswith("/authorization"):
            self.answer(302, {}, Location=self.server.authorize(self.path))
        elif self.path == "/userinfo":
            self.answer(200, self.server.person)
        else:
            names = ("authorization", "token", "userinfo")
            endpoints = {f"{name}_endpoint": f"{issuer}/{name}" for name in names}
            self.answer(200, {"issuer": issuer, "jwks_uri": f"{issuer}/keys", **endpoints})

    def do_POST(self):
        server = self.server
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        digest = hashlib.sha256(sent["code_verifier"].encode()).digest()
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        if (sent["client_secret"], proof) != (CLIENT_SECRET, server.challenges.pop(sent["code"])):
            return self.answer(400, {"error": "invalid_grant"})
        claims = {"iss": server.issuer, "aud": server.audience, "exp": time.time() + 60}
        token = jwt.encode({**claims, **server.person}, jwt.Key.load(CLIENT_SECRET, "HS256"))
        return self.answer(200, {"access_token": "opaque", "id_token": token})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
