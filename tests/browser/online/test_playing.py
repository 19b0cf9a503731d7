"""Whole games between two machines."""

import re

from playwright.sync_api import expect

import tiltfour_widget as t4
from tiltfour_widget.site.builder import write_guest_page

from .. import launch, needs
from ..notebook import Notebook
from .machines import GUEST_IP, HOST_IP
from .world import DIRECT, PHONE, across_the_internet, play, show

GAME = "77473RL14"  # both tilt


def start(world, **options):
    host = show(world.notebook)
    guest = world.open(host.invite(), world.friend(**options))
    expect(guest.status).to_have_text("Your friend's turn (Coral).")
    return host, guest


def assert_both_show(world, moves, *views):
    for view in views:
        expect(view.discs).to_have_count(t4.Position.from_moves(moves).occupied.bit_count())
        assert view.diagram() == t4.Position.from_moves(moves).diagram()
    assert world.notebook.value("w.moves") == moves


def play_to_the_end(world, host, guest):
    play(GAME, host, guest)
    expect(host.status).to_contain_text(" as ")
    expect(guest.status).to_contain_text(" as ")
    assert_both_show(world, GAME, host, guest)


def test_a_game_with_tilts_from_a_phone_over_a_data_channel(world):
    host, guest = start(world, **PHONE, reduced_motion="no-preference")
    assert guest.page.url.startswith(f"http://{HOST_IP}:")
    expect(host.connection).to_have_text(DIRECT)
    expect(guest.connection).to_have_text(DIRECT)
    expect(host.button("Hint").or_(host.button("Review"))).to_have_count(0)
    play_to_the_end(world, host, guest)
    assert guest.page.evaluate("performance.getEntriesByType('resource').length") == 0

    guest.button("Rematch").click()
    host.button("Yes").click()
    expect(guest.status).to_have_text("Your turn (Coral).")
    play("45", guest, host)
    guest.button("Undo").click()
    expect(host.root).to_contain_text("take back their move?")
    assert needs.violations(host.root) == needs.violations(guest.page.locator("html")) == []
    host.button("Yes").click()
    assert_both_show(world, "", host, guest)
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


def test_a_game_through_a_real_peer_server_and_a_hosted_page(world, peer_server, tmp_path):
    write_guest_page(tmp_path / "site")
    host = show(world.notebook)
    host.invite()
    across_the_internet(host, peer_server, f"http://{GUEST_IP}:8000/")
    expect(host.root).to_contain_text("There is no guest page at that address")
    with world.static_host(tmp_path / "site", 8000):
        host.button("Contact them and make a link").click()
        expect(host.root).to_contain_text("does not let a notebook check")
        host.button("Show the link anyway").click()
        guest = world.open(host.link())
        expect(guest.connection).to_have_text(DIRECT)
        guest.page.reload()
        play_to_the_end(world, host, guest)


def test_notebook_against_notebook(world, peer_server, tmp_path):
    with launch.jupyterlab(tmp_path, prefix=world.guest_machine.prefix) as server:
        theirs = Notebook(world.guest_browser, server)
        theirs.page.emulate_media(reduced_motion="reduce")
        theirs.execute("import tiltfour_widget as t4")
        host, guest = show(world.notebook), show(theirs)
        page = world.open(link := host.invite())
        play("45", host, page)
        guest.join(f"{link}).")
        expect(guest.notices).to_contain_text("Press Leave there")
        page.button("Leave").click()
        page.button("Yes").click()
        expect(host.connection).to_contain_text("has left")
        guest.button("Try again").click()
        play("12", host, guest)

        host = show(world.notebook)
        host.button("Resume").click()
        expect(guest.status).to_have_text("Your friend has closed the game.")
        guest.button("Leave").click()
        guest.join(host.invite())
        play("33", host, guest)
        expect(guest.status).to_have_text("Your friend's turn (Coral).")
        for notebook in world.notebook, theirs:
            assert notebook.value("[row.moves for row in t4.my_games()]") == ["451233"]
        guest.button("Leave").click()
        guest.button("Yes").click()
        expect(host.connection).to_contain_text("has left")

        host = show(world.notebook)
        host.invite()
        across_the_internet(host, peer_server)
        expect(host.root).to_contain_text("a guest page is missing")
        guest.join(host.link())
        expect(guest.status).to_have_text("Your friend's turn (Coral).")
        theirs.reload()
        play_to_the_end(world, host, guest)
        guest.button("Review").click()
        host.button("Rematch").click()
        expect(guest.notices).to_contain_text("offers a rematch")
        guest.button("First move").click()
        guest.play("3")
        assert theirs.value("w.moves") == "3"
        guest.button("Back to the game").click()
        expect(guest.connection).to_have_text(DIRECT)
        assert (theirs.value("w.moves"), theirs.errors) == (GAME, [])


def test_without_udp_the_game_goes_through_the_kernel(world):
    with world.guest_machine.dropping("ipproto udp"):
        host, guest = start(world)
        expect(host.connection).to_have_text("Connected, through the kernel.")
        expect(guest.connection).to_have_text("Connected, through your friend's computer.")
        play_to_the_end(world, host, guest)


def test_a_friend_who_cannot_connect_is_told_the_cause(world, peer_server, tmp_path):
    write_guest_page(tmp_path / "site")
    host = show(world.notebook)
    host.invite()
    with world.static_host(tmp_path / "site", 8000):
        across_the_internet(host, peer_server, f"http://{GUEST_IP}:8000/")
        host.button("Show the link anyway").click()
        link = host.link()
        no_broker = world.open(link.replace(":9000", ":9001"))
        no_host = world.open(re.sub("host=[0-9a-f]+", "host=" + "0" * 32, link))
        with world.guest_machine.dropping("ipproto udp"):
            guest = world.open(link)
            expect(guest.status).to_contain_text("let no connection through")
            expect(host.root).to_contain_text("add a working TURN server")
        expect(no_broker.status).to_contain_text("cannot reach the broker")
        expect(no_host.status).to_contain_text("game does not answer")
        guest.page.reload()
        expect(guest.connection).to_have_text(DIRECT)
        expect(host.connection).to_have_text(DIRECT)


def test_both_reload_and_a_third_person_finds_the_game_full(world):
    host, guest = start(world)
    play("44L", host, guest)
    guest.page.reload()
    play("5", guest, host)
    world.notebook.reload()
    play("12", host, guest)
    third = world.open(guest.page.url)
    expect(third.status).to_contain_text("already has two players")
    expect(third.board).to_be_hidden()

    link, friend = guest.page.url, guest.page.context
    guest.page.close()
    expect(host.connection).to_contain_text("away")
    guest = world.open(link, friend)
    play("3R", host, guest)
    assert_both_show(world, "44L5123R", host, guest)


def test_a_move_made_as_the_network_goes_is_played_once_when_it_is_back(world):
    host, guest = start(world)
    host.play("4")
    expect(guest.status).to_have_text("Your turn (Gold).")
    with world.guest_machine.dropping(f"to {HOST_IP}"):
        guest.control("5").click()
        expect(guest.connection).to_contain_text("The connection is lost")
        expect(host.connection).to_contain_text("away")
        assert world.notebook.value("w.moves") == "4"
    host.play("6")
    assert_both_show(world, "456", host, guest)


def test_a_link_may_end_a_sentence_and_one_that_is_cut_short_says_so(world):
    link = show(world.notebook).invite()
    expect(world.open(f"{link}).").connection).to_have_text(DIRECT)
    view = world.open(link[:-1])
    expect(view.status).to_contain_text("needs a whole invite link")
