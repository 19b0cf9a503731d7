"""Commands and screens are declared once, and a new mode needs nothing but its own module."""

import re
import sys

import pytest

import tiltfour_widget as t4
from tiltfour_widget import modes
from tiltfour_widget.modes import protocol, registry
from tiltfour_widget.modes.mode import Mode, handles
from tiltfour_widget.modes.navigation import commands_of

from ..conftest import ROOT
from ..helpers.driver import Driver


def test_every_command_that_the_front_end_may_send_has_a_taker():
    declared = (ROOT / "js/src/generated/protocol.ts").read_text(encoding="utf-8")
    commands = declared.partition("export type Command =")[2].partition("\n\n")[0]
    taken = commands_of(registry.modes_for())
    assert set(re.findall(r'type: "(\w+)"', commands)) == {
        *(each.__struct_config__.tag for each in taken),
        "press",  # for a bare board
        "lookAt",  # for a search tree
    }


def test_two_commands_of_one_name_are_refused():
    class Undo(protocol.BoardCommand):
        pass

    class Other(Mode):
        @handles
        def _undo(self, _: Undo):
            pass

    with pytest.raises(TypeError, match=r"protocol and .*test_protocol both have .* 'undo'"):
        commands_of([*registry.modes_for(), Other])


def test_a_command_must_say_when_it_is_stale():
    class Vague(protocol.Command):
        pass

    def take(self, command: Vague):
        pass

    with pytest.raises(TypeError, match="four kinds of command"):
        handles(take)


@pytest.mark.parametrize(
    ("kind", "fields", "moves"),
    [("move", {"move": "1"}, "44"), ("undo", {}, "44"), ("newGame", {}, "")],
)
def test_a_command_from_an_earlier_board_is_obeyed_only_if_its_type_says_so(kind, fields, moves):
    game = Driver(t4.Play(None))
    game.play("44")
    game.send(kind, revision=1, **fields)
    assert (game.widget.moves, game.notices) == (moves, "")


def test_the_screen_in_the_architecture_page_works(tmp_path, monkeypatch, request):
    page = (ROOT / "docs/internals/architecture.md").read_text(encoding="utf-8")
    source = re.search(r"```py\n(.*?)```", page, re.DOTALL)[1]
    (tmp_path / "sandbox.py").write_text(source)
    monkeypatch.setattr(modes, "__path__", [*modes.__path__, str(tmp_path)])
    monkeypatch.setitem(registry.MODULES, ".sandbox", ("sandbox",))
    request.addfinalizer(lambda: sys.modules.pop("tiltfour_widget.modes.sandbox"))
    game = Driver(t4.TiltFour())
    assert game.widget.catalog["tabs"][-1] == {"id": "sandbox", "label": "Sandbox"}
    game.send("setTab", tab="sandbox")
    game.play("44")
    assert (game.screen["kind"], game.widget.moves) == ("sandbox", "44")
    game.send("clear", revision=0)
    assert (game.widget.moves, game.notices) == ("", "")


def test_the_registry_names_each_modules_tabs_and_links():
    for module, names in registry.MODULES.items():
        own = [each for each in registry.modes_for() if each.__module__.endswith(f"modes{module}")]
        assert {*names} == {name for a in own for name in [*a.links, *(tab.id for tab in a.tabs)]}
