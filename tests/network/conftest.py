import ipywidgets
import pytest

import tiltfour_widget as t4

from ..helpers.driver import eventually
from .parties import Guest, Host, server_threads


@pytest.fixture(autouse=True)
def no_server_is_left():
    yield
    ipywidgets.Widget.close_all()
    eventually(lambda: not server_threads())


@pytest.fixture
def host():
    host = Host(t4.TiltFour())
    host.send("setTab", tab="friend")
    return host.invite()


@pytest.fixture
def guest(host):
    guest = Guest(host)
    host.wait()
    yield guest
    guest.socket.shutdown()
