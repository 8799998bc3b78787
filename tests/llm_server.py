"""A local server that speaks both LLM protocols, translates the made-up pair, and misbehaves."""

import json
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from multitext.organizations.permissions import OPERATOR
from multitext.outside import actions

KEY = "sk-7Qx2-made-up-for-tests-Zr9w"
MODEL = "parrot-1"
PATHS = {"/v1/chat/completions": "openai", "/v1/messages": "anthropic"}
ENDINGS = {
    "openai": {"whole": "stop", "cut": "length", "refused": "content_filter"},
    "anthropic": {"whole": "end_turn", "cut": "max_tokens", "refused": "refusal"},
}


@dataclass
class Reply:
    text: str = ""
    ending: str = "whole"
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: object = None
    """In place of the protocol's own."""


HANG_UP = Reply(status=0)


def failure(status, message="Try again.", code=None, wait=0):
    body = {"error": {"message": message, "code": code}}
    return Reply(status=status, headers={"Retry-After": str(wait)}, body=body)


@dataclass
class Request:
    protocol: str
    headers: dict
    body: dict
    at: float

    @property
    def line(self):
        return self.body["messages"][-1]["content"]

    @property
    def system(self):
        return self.body.get("system") or self.body["messages"][0]["content"]

    @property
    def examples(self):
        texts = [each["content"] for each in self.body["messages"] if each["role"] != "system"]
        return list(zip(texts[:-1:2], texts[1::2], strict=True))


class LLMServer(ThreadingHTTPServer):
    """`script[line]` holds the replies that a line gets before its translation."""

    def __init__(self, translate=str.upper):
        super().__init__(("127.0.0.1", 0), Handler)
        self.translate, self.script, self.requests = translate, defaultdict(deque), []
        self.on_request = lambda request: None
        """It may return a reply."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005]).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        return [each.line for each in self.requests]

    def url(self, protocol):
        return f"http://127.0.0.1:{self.server_port}{'/v1' if protocol == 'openai' else ''}"

    def reply_to(self, request):
        self.requests.append(request)
        headers = request.headers
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        if headers.get("x-api-key", bearer) != KEY:
            return failure(401, f"Incorrect key: {headers.get('authorization')}")
        scripted = self.script[request.line]
        return self.on_request(request) or (
            scripted.popleft() if scripted else Reply(self.translate(request.line))
        )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        protocol = PATHS[self.path]
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.reply_to(Request(protocol, headers, asked, time.monotonic()))
        if reply is HANG_UP:
            return
        ending = ENDINGS[protocol][reply.ending]
        message = {"role": "assistant", "content": reply.text}
        blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": reply.text}]
        own = {
            "openai": {"choices": [{"message": message, "finish_reason": ending}]},
            "anthropic": {"type": "message", "content": blocks, "stop_reason": ending},
        }
        body = json.dumps(reply.body or own[protocol]).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def offer(server, protocol="openai", *, name="parrot", budget=1_000, is_on=True, **fields):
    """Add the server as an endpoint, and offer it to the organization in scope."""
    fields = {"url": server.url(protocol), "model": MODEL, "per_minute": 60_000, **fields}
    endpoint = actions.add_endpoint(OPERATOR, name=name, protocol=protocol, key=KEY, **fields)
    grant = actions.offer(OPERATOR, endpoint, budget)
    actions.turn(OPERATOR, grant, is_on=is_on)
    return grant
