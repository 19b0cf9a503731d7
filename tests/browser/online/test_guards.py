"""What each side does with a misbehaving other side, over a real data channel."""

import json

from playwright.sync_api import expect

from .world import play, show

# Lets a test speak on the page's own data channel, and keeps what arrives there.
_TAP = """
    window.heard = [];
    const create = RTCPeerConnection.prototype.createDataChannel;
    RTCPeerConnection.prototype.createDataChannel = function (...options) {
        window.iceServers = this.getConfiguration().iceServers;
        const channel = window.channel = create.apply(this, options);
        channel.addEventListener("message", ({data}) => heard.push(data));
        return channel;
    };
"""
_MARKUP = "<img src=x onerror=alert(1)>"


def tapped(world):
    friend = world.friend()
    friend.add_init_script(_TAP)
    host = show(world.notebook)
    guest = world.open(host.invite(), friend)
    expect(guest.connection).to_have_text("Connected, browser to browser.")
    assert guest.page.evaluate("iceServers") == []
    return host, guest


def last_state(guest):
    return json.loads(guest.page.evaluate("heard.findLast(text => text.includes('revision'))"))


def test_a_guest_that_cheats_is_refused_and_the_game_goes_on(world):
    host, guest = tapped(world)

    def refused(cause, message):
        text = message if isinstance(message, str) else json.dumps(message)
        guest.page.evaluate("text => channel.send(text)", text)
        expect(guest.notices).to_contain_text(cause)

    def move(name, column, age=0):
        revision = last_state(guest)["revision"] - age
        return {"type": "move", "id": name, "move": column, "revision": revision}

    refused("your friend's turn", move("early", "4"))
    host.play("4")
    expect(guest.status).to_have_text("Your turn (Gold).")
    refused("already changed", move("stale", "4", age=1))
    refused("<b>", move("illegal", "<b>"))
    refused("must be JSON", "{")
    refused("at most 1024", "x" * 100_000)
    guest.page.evaluate("channel.send(new Uint8Array(9))")
    expect(guest.notices).to_contain_text("must be JSON")

    good = move("good", "5")
    guest.page.evaluate("text => { channel.send(text); channel.send(text); }", json.dumps(good))
    host.play("6")
    refused("already changed", good | {"id": "again"})

    guest.page.evaluate("for (let n = 0; n < 5000; n++) channel.send('{}')")
    expect(guest.connection).to_contain_text("lost")
    play("7L", guest, host)
    assert world.notebook.value("w.moves") == "4567L"
    expect(host.notices).to_be_empty()


def test_what_a_host_sends_is_checked_and_shown_as_text(world):
    _, guest = tapped(world)
    state = last_state(guest)

    def host_sends(message):
        text = message if isinstance(message, str) else json.dumps(message)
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


def test_a_wrong_secret_gets_nothing_over_a_data_channel(world):
    friend = world.friend()
    friend.add_init_script(
        _TAP
        + """const send = RTCDataChannel.prototype.send;
        RTCDataChannel.prototype.send = function (text) {
            send.call(this, text.replace(/"secret":"\\w+"/, '"secret":"guess"'));
        };"""
    )
    guest = world.open(show(world.notebook).invite(), friend)
    expect(guest.status).to_contain_text("This link is not valid")
    assert not any("revision" in text for text in guest.page.evaluate("heard"))
