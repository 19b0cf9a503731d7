"""Whole games between two machines."""

import re

from playwright.sync_api import expect

from ...helpers.driver import eventually
from .. import needs
from ..in_view import SIDEWAYS, UPRIGHT
from ..small_screens import faults_along
from .machines import GUEST_IP, HOST_IP
from .world import (
    BROKER,
    DIRECT,
    GAME,
    GUEST_PAGE,
    PHONE,
    OnlineView,
    across_the_internet,
    assert_all_show,
    play,
    show,
)

LOGINS = [  # as typed, the user name, the password
    (f"{'a' * 96}:{'b' * 96}", "a" * 96, "b" * 96),
    (f"{'c' * 96}:{'d' * 96}", "c" * 96, "d" * 96),
    ("me%3A:p:a@s%41&+", "me%3A", "p:a@s%41&+"),
    ("1700000000:name:x+/y=", "1700000000:name", "x+/y="),
    ('"me@a.test:%41":p:w', "me@a.test:%41", "p:w"),
]


def start(world, **options):
    host = show(world.notebook)
    guest = world.open(f"{host.invite()}).", world.friend(**options))  # as it ends a sentence
    expect(guest.status).to_have_text("Your friend's turn (Coral).")
    return host, guest


def test_a_game_with_tilts_from_a_phone_over_a_data_channel(world):
    host, guest = start(world, **PHONE, reduced_motion="no-preference")
    assert guest.page.url.startswith(f"http://{HOST_IP}:")
    expect(host.connection).to_have_text(DIRECT)
    expect(guest.connection).to_have_text(DIRECT)
    expect(host.button("Hint").or_(host.button("Review"))).to_have_count(0)
    play(GAME, host, guest)
    expect(host.status).to_contain_text(" as ")
    expect(guest.status).to_contain_text(" as ")
    assert_all_show(GAME, host, guest)
    assert world.notebook.value("w.moves") == GAME
    assert faults_along(guest, iter([("the end", ["Rematch"])]), UPRIGHT + SIDEWAYS) == {}
    assert guest.page.evaluate("performance.getEntriesByType('resource').length") == 0

    guest.button("Rematch").click()
    host.button("Yes").click()
    expect(guest.status).to_have_text("Your turn (Coral).")
    play("45", guest, host)
    guest.button("Undo").click()
    expect(host.root).to_contain_text("take back their move?")
    assert needs.violations(host.root) == needs.violations(guest.page.locator("html")) == []
    host.button("Yes").click()
    assert_all_show("", host, guest)
    host.button("Resign").click()
    host.button("Yes").click()
    expect(guest.status).to_have_text("You win as Coral: your friend resigned.")
    host.button("Leave").click()
    expect(guest.connection).to_have_text("Your friend has closed the game.")


def test_the_lobby_is_accessible_and_an_unreachable_address_gives_no_link(world):
    host = show(world.notebook)
    host.invite()
    expect(host.link_field).not_to_be_editable()
    expect(host.root.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert needs.violations(host.root) == []
    host.root.get_by_label("Address").fill(GUEST_IP)
    host.page.keyboard.press("Enter")
    expect(host.root).to_contain_text("cannot reach the kernel at that address")
    expect(host.link_field).to_be_hidden()
    host.root.get_by_role("combobox").select_option("127.0.0.1")
    expect(host.root).to_contain_text("only on the kernel's own machine")
    assert host.link().startswith("http://127.0.0.1:")
    host.button("Across the internet").click()
    host.button("Contact them and make a link").click()
    expect(host.root).to_contain_text("The broker does not answer")
    assert needs.violations(host.root) == []


def test_a_hosted_page_gets_each_turn_login_and_the_released_page_still_joins(world):
    expected = [[user, password] for _, user, password in LOGINS]
    ice = ", ".join(f"turn:{each[0]}@{GUEST_IP}:{3478 + n}" for n, each in enumerate(LOGINS))
    host = show(world.notebook)
    host.invite()
    across_the_internet(host, BROKER, f"http://{GUEST_IP}:9/")
    expect(host.root).to_contain_text("There is no guest page at that address")
    across_the_internet(host, BROKER, GUEST_PAGE, ice)
    expect(host.root).to_contain_text("does not let a notebook check")
    host.button("Show the link anyway").click()
    link, friend = host.link(), world.friend()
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


def test_a_guest_moves_from_the_page_to_a_notebook_which_reloads_and_reviews(world, tmp_path):
    notebook = world.notebook
    notebook.execute(
        f"ours = t4.Play(None, moves={GAME[:6]!r})\n"
        f"os.environ['TILTFOUR_HOME'] = {str(tmp_path / 'guest')!r}\n"
        "theirs = t4.Play(None)"
    )
    host = show(notebook, "ipywidgets.VBox([ours, theirs])")
    guest = OnlineView(host.page.locator(".jp-Cell-outputArea .t4-app").nth(1))
    host.invite()
    across_the_internet(host, BROKER)
    expect(host.root).to_contain_text("a guest page is missing")
    page = world.open(host.link().replace("tiltfour:join", GUEST_PAGE))
    expect(page.connection).to_have_text(DIRECT)
    guest.join(host.link())
    expect(guest.notices).to_contain_text("Press Leave there")
    page.button("Leave").click()
    page.button("Yes").click()
    expect(host.connection).to_contain_text("has left")
    guest.button("Try again").click()
    expect(guest.connection).to_have_text(DIRECT)

    notebook.reload()
    play(GAME[6:], host, guest)
    guest.button("Review").click()
    host.button("Rematch").click()
    expect(guest.notices).to_contain_text("offers a rematch")
    guest.button("First move").click()
    guest.play("3")
    assert notebook.value("ours.moves, theirs.moves") == (GAME, "3")
    guest.button("Back to the game").click()
    expect(guest.connection).to_have_text(DIRECT)
    assert notebook.value("[row.moves for row in t4.my_games() if row.kind == 'online']") == [GAME]


def test_without_udp_the_game_goes_through_the_kernel_and_outlasts_a_reload_of_the_host(world):
    with world.guest_machine.dropping("ipproto udp"):
        host, guest = start(world)
        expect(host.connection).to_have_text("Connected, through the kernel.")
        expect(guest.connection).to_have_text("Connected, through your friend's computer.")
        host.play("4")
        world.notebook.reload()
        play("5L", guest, host)
        assert_all_show("45L", host, guest)


def test_a_friend_who_cannot_connect_is_told_the_cause(world):
    host = show(world.notebook)
    host.invite()
    across_the_internet(host, BROKER, GUEST_PAGE)
    host.button("Show the link anyway").click()
    link, friend = host.link(), world.friend()
    no_host = world.open(re.sub("host=[0-9a-f]+", "host=" + "0" * 32, link), friend)
    with world.guest_machine.dropping("ipproto udp"):
        guest = world.open(link, friend)
        eventually(lambda: guest.page.evaluate("logins !== null"))
        host.wait(18)
        expect(host.root).to_contain_text("add a working TURN server")
        guest.wait(14)
        expect(guest.status).to_contain_text("let no connection through")
    guest.page.reload()
    expect(guest.connection).to_have_text(DIRECT)
    expect(host.connection).to_have_text(DIRECT)
    expect(no_host.status).to_contain_text("game does not answer")


def test_the_seat_and_a_move_on_its_way_outlast_a_lost_network_and_a_closed_tab(world):
    host, guest = start(world)
    host.play("4")
    expect(guest.status).to_have_text("Your turn (Gold).")
    with world.guest_machine.dropping(f"to {HOST_IP}"):
        guest.control("5").click()
        guest.wait(8)
        expect(guest.connection).to_contain_text("The connection is lost")
        host.wait(8)
        expect(host.connection).to_contain_text("away")
        assert world.notebook.value("w.moves") == "4"
    host.play("6")
    assert_all_show("456", host, guest)

    link, friend = guest.page.url, guest.page.context
    guest.page.close()
    third = world.open(link)
    expect(third.status).to_contain_text("already has two players")
    expect(third.board).to_be_hidden()
    guest = world.open(link, friend)
    guest.play("R")
    assert_all_show("456R", host, guest)
