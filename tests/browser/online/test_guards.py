"""What each side does with a misbehaving other side, over a real data channel."""

import json

from playwright.sync_api import expect

from .world import DIRECT, play, show

# Lets a test speak on the page's own data channel, and keeps what arrives there.
_TAP = """
    window.heard = [];
    const create = RTCPeerConnection.prototype.createDataChannel;
    RTCPeerConnection.prototype.createDataChannel = function (...options) {
        const channel = window.channel = create.apply(this, options);
        channel.addEventListener("message", ({data}) => heard.push(data));
        return channel;
    };
"""
_MARKUP = "<img src=x onerror=alert(1)>"


def test_each_side_refuses_what_the_other_may_not_send_and_the_game_goes_on(world):
    friend = world.friend()
    friend.add_init_script(_TAP)
    host = show(world.notebook)
    guest = world.open(host.invite(), friend)
    expect(guest.connection).to_have_text(DIRECT)
    assert guest.page.evaluate("logins") == []
    state = json.loads(guest.page.evaluate("heard.findLast(text => text.includes('revision'))"))

    def host_sends(message):
        text = json.dumps(message)
        world.notebook.execute(f"w._session.mode._room.connections(seated=True)[0].send({text!r})")

    seats = {color: seat | {"name": _MARKUP} for color, seat in state["game"]["seats"].items()}
    words = {"status": _MARKUP, "remark": _MARKUP, "seats": seats}
    host_sends(state | {"refusal": _MARKUP, "game": state["game"] | words})
    expect(guest.status).to_have_text(_MARKUP)
    expect(guest.notices).to_have_text(_MARKUP)
    expect(guest.root.locator("img[src=x]")).to_have_count(0)

    board = state["game"]["board"] | {"lines": [[[1, 1], [1, 10**9]]]}
    host_sends(state | {"game": state["game"] | {"board": board}})
    expect(guest.notices).to_contain_text("made no sense")
    expect(guest.status).to_have_text(_MARKUP)

    guest.page.evaluate("channel.send('x'.repeat(100_000))")
    expect(guest.notices).to_contain_text("at most 1024")
    guest.page.evaluate("channel.send(new Uint8Array(9))")
    expect(guest.notices).to_contain_text("must be JSON")
    guest.page.evaluate("isBeating = false; for (let n = 0; n < 500; n++) channel.send('{}')")
    expect(guest.connection).to_contain_text("lost")
    guest.wait(2)
    guest.page.evaluate("isBeating = true")
    play("45", host, guest)
    assert world.notebook.value("w.moves") == "45"
    expect(host.notices).to_be_empty()
