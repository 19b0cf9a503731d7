"""A host widget, and guests that speak to its real server on loopback."""

import json
import secrets
import threading
from urllib.parse import urlsplit

import websocket

from ..helpers.driver import Driver


def server_threads():
    return [thread for thread in threading.enumerate() if thread.name == "tiltfour-server"]


class Host(Driver):
    def invite(self, https=False):
        self.send("invite", https=https)
        return self

    def tried(self, trouble=None):
        """Report as the browser does."""
        self.send("triedLink", link=self.link, trouble=trouble)
        return self.screen["invite"]

    @property
    def link(self):
        return self.snapshot["wiring"]["link"]

    @property
    def secret(self):
        return self.link[-32:]

    @property
    def port(self):
        return urlsplit(self.link).port

    def socket(self, path, key=None, **query):
        rest = "".join(f"&{name}={value}" for name, value in query.items())
        url = f"ws://127.0.0.1:{self.port}/{path}?key={self.secret if key is None else key}{rest}"
        return websocket.create_connection(url, timeout=30, http_no_proxy=["127.0.0.1"])


class Guest:
    def __init__(self, host, seat=None, /, **hello):
        self.seat = seat or secrets.token_hex(16)
        self.socket = host.socket("play")
        plain = {"type": "hello", "version": 1, "secret": host.secret, "seat": self.seat}
        self.say(json.dumps(plain | hello))

    def say(self, text):
        self.socket.send(text)
        return self.hear()

    def hear(self):
        self.heard = json.loads(self.socket.recv())
        return self.heard

    def send(self, kind, **fields):
        """The answer to a command."""
        command = {"type": kind, "id": secrets.token_hex(4), "revision": self.heard["revision"]}
        command |= fields
        self.say(json.dumps(command))
        while self.heard["ack"] != command["id"]:
            self.hear()
        return self.heard


def take_turns(host, guest, moves):
    for move in moves:
        if host.screen["game"]["board"]["legal"]:
            host.send("move", move=move)
            guest.hear()
        else:
            assert guest.send("move", move=move)["refusal"] is None
        host.wait()
