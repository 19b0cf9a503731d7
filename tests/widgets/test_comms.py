"""Every widget through a real kernel, with no browser. `.ci/colab` runs this on Colab's pins."""

import base64
import re
import zlib

import pytest

import tiltfour_widget as t4

from .. import oracle
from ..helpers.kernel import started


def carried_by(view):
    packed = re.search(r'atob\("(.+?)"\)', view.state["_esm"])[1]
    return zlib.decompress(base64.b64decode(packed)).decode()


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILTFOUR_HOME", str(folder / "home"))
        with started(folder) as kernel:
            kernel.run("import tiltfour_widget as t4")
            yield kernel


def test_a_whole_game_with_a_tilt_against_a_character(kernel):
    view = kernel.show("""
        game, seen = t4.Play("cat", seed=1), []
        game.observe(lambda change: seen.append(change.new), "moves")
        game
    """)
    ours = []
    while legal := view.screen["board"]["legal"]:
        ours.append("L" if len(ours) == 2 else legal[0])
        view.send("move", move=ours[-1])
        assert not view.errors

    moves = kernel.run("print(game.moves)")
    assert list(moves[::2]) == ours
    assert moves[4] == "L"
    expected = oracle.reference.start()
    for move in moves:
        expected = oracle.reference.play(expected, move)
    assert expected.result
    assert view.screen["board"]["rows"] == t4.Position.from_moves(moves).rows()
    assert view.screen["seats"]["coral"]["holdsTilt"] is False
    assert kernel.run("print(*seen)").split() == [moves[: end + 1] for end in range(len(moves))]


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        ("t4.Play(None, layout={'width': '400px'})", "play"),
        ("t4.Watch('cat', 'fox', paused=True)", "watch"),
        ("t4.Puzzles()", "puzzle"),
        ("t4.Tutorial()", "lesson"),
        ("t4.Openings()", "explore"),
        ("t4.Analysis('56R5443652744')", "analysis"),
    ],
)
def test_a_widget_shows_answers_and_closes(kernel, call, kind):
    view = kernel.show(f"widget = {call}\nwidget")
    assert re.findall(r'"panels/(\w+)"', carried_by(view)) == [kind]
    assert "<img" in view.output["text/html"]  # for a host that cannot show the live view
    assert (view.screen["kind"], view.errors) == (kind, [])
    closed = [each["comm_id"] for what, each in kernel.start("widget.close()") if "close" in what]
    assert view.model in closed
    (output,) = (each["data"] for _, each in kernel.start("widget") if "data" in each)
    assert list(output) == ["text/plain"]


def test_every_tab_opens(kernel):
    view = kernel.show("t4.TiltFour()")
    for tab in reversed(view.state["catalog"]["tabs"]):
        view.send("setTab", tab=tab["id"])
        assert (view.snapshot["tab"], view.errors) == (tab["id"], [])


def test_an_assignment_reaches_the_view(kernel):
    view = kernel.show("game = t4.Play(None)\ngame")
    kernel.run("game.moves = '4453L'")
    view.send("poll")
    assert view.screen["board"]["rows"] == t4.Position.from_moves("4453L").rows()


@pytest.mark.parametrize(
    ("name", "text"), [("online", b"RTCPeerConnection"), ("panels/editor", b"Use this board")]
)
def test_a_chunk_arrives_as_a_buffer(kernel, name, text):
    view = kernel.show("t4.TiltFour()")
    assert text.decode() not in carried_by(view)
    ((about, (code,)),) = fetch_chunk(view, name=name)
    assert about == {"type": "chunk", "name": name}
    assert text in bytes(code)


def test_only_a_chunks_name_fetches_anything(kernel):
    view = kernel.show("t4.Play(None)")
    names = ["", "widget", "guest", "../static/online", "é", "x" * 9999, None, 5, ["online"]]
    for fields in [{}, *({"name": name} for name in names)]:
        ((about, buffers),) = fetch_chunk(view, **fields)
        assert (about["refusal"], buffers) == ("The kernel has no code for it.", [])
        assert len(about["name"]) <= 100


def fetch_chunk(view, **fields):
    answers = view.kernel.tell(view.model, {"type": "fetchChunk", **fields})
    return [
        (each["data"]["content"], each["buffers"])
        for _, each in answers
        if each.get("data", {}).get("method") == "custom"
    ]
