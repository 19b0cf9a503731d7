"""TURN logins, from the form to both browsers, and to a guest page that is already published."""

import gzip

from playwright.sync_api import expect

from tiltfour_widget.site.builder import write_guest_page

from .machines import GUEST_IP
from .world import DIRECT, RELEASED, across_the_internet, play, show

LOGINS = [  # as typed, the user name, the password
    (f"{'a' * 96}:{'b' * 96}", "a" * 96, "b" * 96),
    (f"{'c' * 96}:{'d' * 96}", "c" * 96, "d" * 96),
    ("me%3A:p:a@s%41&+", "me%3A", "p:a@s%41&+"),
    ("1700000000:name:x+/y=", "1700000000:name", "x+/y="),
    ('"me@a.test:%41":p:w', "me@a.test:%41", "p:w"),
]
_NOTE_SERVERS = """{
    const set = RTCPeerConnection.prototype.setRemoteDescription;
    RTCPeerConnection.prototype.setRemoteDescription = function (...options) {
        const servers = this.getConfiguration().iceServers;
        window.logins = servers.map(each => [each.username, each.credential]);
        return set.apply(this, options);
    };
}"""


def test_both_browsers_get_each_login_and_the_released_page_still_joins(
    world, peer_server, tmp_path
):
    write_guest_page(tmp_path).with_name("old.html").write_bytes(
        gzip.decompress(RELEASED.read_bytes())
    )
    expected = [[user, password] for _, user, password in LOGINS]
    ice = ", ".join(f"turn:{each[0]}@{GUEST_IP}:{3478 + n}" for n, each in enumerate(LOGINS))
    friend = world.friend()
    friend.add_init_script(_NOTE_SERVERS)
    host = show(world.notebook)
    host.page.evaluate(f"() => {_NOTE_SERVERS}")
    host.invite()
    with world.static_host(tmp_path, 8000):
        across_the_internet(host, peer_server, f"http://{GUEST_IP}:8000/", ice)
        host.button("Show the link anyway").click()
        link = host.link()
        guest = world.open(link, friend)
        expect(guest.connection).to_have_text(DIRECT)
        assert guest.page.evaluate("logins") == host.page.evaluate("logins") == expected
        guest.page.close()
        world.notebook.command("docmanager:save")
        saved = world.notebook.path.read_text()
        assert '"kind": "online"' in saved  # the widget's state is there
        assert not any(each in saved for each in (link[-32:], "b" * 96, "data:image/png"))

        guest = world.open(link.replace("/#", "/old.html#"), friend)
        play("45L", host, guest)
        expect(guest.status).to_have_text("Your turn (Gold).")
        assert guest.page.evaluate("logins")[:3] == expected[:3]  # it knows no other user names
