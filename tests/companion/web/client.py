"""A plain HTTPS client that trusts the server's own certificate and no other."""

import http.client
import json
import ssl
import time
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlsplit

import cv2

from companion.device import data_folder
from companion.game import chips_of

#: Seconds that anything may take on a slow, loaded machine. Nothing waits this long unless it fails.
PATIENCE = 120


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, url, secret=None):
        self.address = urlsplit(url)
        self.secret = self.address.fragment if secret is None else secret
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.context.load_verify_locations(data_folder() / "web" / "certificate.pem")

    def connect(self):
        address = self.address
        return http.client.HTTPSConnection(address.hostname, address.port, context=self.context, timeout=PATIENCE)

    def request(self, method, path, body=None, headers=None):
        secret = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        with closing(self.connect()) as connection:
            connection.request(method, path, body, {**secret, **(headers or {})})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def get(self, route):
        return self.request("GET", f"/api/{route}")

    def post(self, route, **fields):
        return self.request("POST", f"/api/{route}", json.dumps(fields))

    def frame(self, body, device="tablet"):
        return self.request("POST", "/api/frame", body, {"X-Camera": device})

    @property
    def state(self):
        return self.get("state").json

    @property
    def chips(self):
        return chips_in(self.state)


def chips_in(state):
    return {str(space): colour for space, colour in chips_of(state["board"]).items()}


def jpeg(pixels):
    return cv2.imencode(".jpg", pixels)[1].tobytes()


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return outcome
