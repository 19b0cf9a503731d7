"""Writes src/generated/ from the types that Python declares. Run it after changing one."""

import json
from pathlib import Path
from typing import Any

from msgspec import inspect

from tiltfour_widget.modes import protocol
from tiltfour_widget.modes.navigation import commands_of
from tiltfour_widget.modes.registry import modes_for
from tiltfour_widget.network.room import HostMessage
from tiltfour_widget.puzzles.page import PuzzleScript
from tiltfour_widget.search_trees.script import TreeScript
from tiltfour_widget.widgets.bare_board import BareSnapshot
from tiltfour_widget.widgets.replay import ReplaySnapshot
from tiltfour_widget.widgets.search_tree import TreeSnapshot

FOLDER = Path(__file__).parent / "src" / "generated"

_HEADING = "// Written by js/write_protocol.py. Change the Python types, and run it again.\n"
_STANDALONE = BareSnapshot, ReplaySnapshot, PuzzleScript, TreeSnapshot, TreeScript
_ROOTS = protocol.Snapshot, protocol.Catalog, protocol.Envelope, *_STANDALONE
# Each of these stands for any of the classes derived from it.
_FAMILIES = protocol.Screen, protocol.Wiring, protocol.Command, protocol.Report, HostMessage


def _members(family: type) -> list[inspect.Type]:
    found: list[type] = family.__subclasses__()
    leaves = [each for each in found if not each.__subclasses__()]
    members = [inspect.type_info(each) for each in leaves]
    members += [member for each in found if each not in leaves for member in _members(each)]
    return sorted(members, key=lambda member: getattr(member, "tag", ""))


def _title(type_: inspect.Metadata) -> str:
    return str((type_.extra_json_schema or {})["title"])


class _Types:
    """TypeScript's types. Each named one is declared when it is first met."""

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}

    def of(self, type_: inspect.Type) -> str:
        match type_:
            case inspect.Metadata():
                return self._declare(_title(type_), self.of(type_.type))
            case inspect.StructType(cls=cls) if cls in _FAMILIES:
                members = "".join(f"\n  | {self.of(each)}" for each in _members(cls))
                return self._declare(cls.__name__, members)
            case inspect.StructType(cls=cls) if issubclass(cls, protocol.Command):
                return f"{{ {'; '.join(self._fields(type_))} }}"
            case inspect.StructType(cls=cls) | inspect.DataclassType(cls=cls):
                fields = "".join(f"  {field};\n" for field in self._fields(type_))
                return self._declare(cls.__name__, f"{{\n{fields}}}")
            case inspect.EnumType(cls=cls):
                return self._declare(cls.__name__, " | ".join(map(json.dumps, cls)))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.UnionType(types):
                return " | ".join(map(self.of, types))
            case inspect.ListType(item):
                return f"({text})[]" if " " in (text := self.of(item)) else f"{text}[]"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self.of, items))}]"
            case inspect.DictType(inspect.StrType(), value):
                return f"Record<string, {self.of(value)}>"
            case inspect.DictType(key, value):
                return f"Partial<Record<{self.of(key)}, {self.of(value)}>>"
            case inspect.StrType() | inspect.BytesType() | inspect.DateType():
                return "string"
            case inspect.IntType() | inspect.FloatType():
                return "number"
            case inspect.BoolType():
                return "boolean"
            case inspect.NoneType():
                return "null"
        raise TypeError(f"there is no TypeScript for {type_}")

    def _fields(self, type_: inspect.StructType | inspect.DataclassType) -> list[str]:
        is_struct = isinstance(type_, inspect.StructType)
        fields = [
            f"{each.encode_name}{'?' * (is_struct and not each.required)}: {self.of(each.type)}"
            for each in type_.fields
        ]
        if isinstance(type_, inspect.StructType) and type_.tag:
            fields.insert(0, f"{type_.tag_field}: {json.dumps(type_.tag)}")
        return fields

    def _declare(self, name: str, body: str) -> str:
        text = f"export type {name} = {body};\n".replace(" \n", "\n")
        if self.declared.setdefault(name, text) != text:
            raise TypeError(f"two different types are called {name}")
        return name


class _Checks:
    """valibot's schemas, for what a guest is sent by a host that it cannot trust."""

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}

    def of(self, type_: inspect.Type) -> str:
        match type_:
            case inspect.Metadata():
                return self._declare(_title(type_), self.of(type_.type))
            case inspect.StructType(cls=cls) if cls in _FAMILIES:
                members = ", ".join(map(self.of, _members(cls)))
                return self._declare(cls.__name__, f'v.variant("{type_.tag_field}", [{members}])')
            case inspect.StructType(cls=cls, tag=tag):
                fields = {type_.tag_field: f"v.literal({json.dumps(tag)})"} if tag else {}
                for each in type_.fields:
                    check = self.of(each.type)
                    fields[each.encode_name] = check if each.required else f"v.optional({check})"
                lines = "".join(f"  {name}: {check},\n" for name, check in fields.items())
                return self._declare(cls.__name__, f"v.object({{\n{lines}}})")
            case inspect.EnumType(cls=cls):
                return self._declare(cls.__name__, f"v.picklist({json.dumps([*cls])})")
            case inspect.LiteralType(values):
                return f"v.picklist({json.dumps(values)})"
            case inspect.UnionType((only, inspect.NoneType())):
                return f"v.nullable({self.of(only)})"
            case inspect.ListType(item, least, most) if most:
                return _limited(f"v.array({self.of(item)})", minLength=least, maxLength=most)
            case inspect.TupleType(items):
                return f"v.strictTuple([{', '.join(map(self.of, items))}])"
            case inspect.DictType(inspect.EnumType() as key, value):
                return f"v.record({self.of(key)}, {self.of(value)})"
            case inspect.StrType(pattern=pattern, max_length=most) if pattern or most:
                return _limited("v.string()", regex=pattern and f"/{pattern}/", maxLength=most)
            case inspect.IntType(ge=least, le=most):
                return _limited("v.number()", safeInteger="", minValue=least, maxValue=most)
            case inspect.BoolType():
                return "v.boolean()"
        raise TypeError(f"a guest cannot check {type_}: it may need a limit")

    def _declare(self, name: str, body: str) -> str:
        self.declared[name] = f"export const {name} = {body};\n"
        return name


def _limited(check: str, **limits: Any) -> str:
    steps = [f"v.{name}({limit})" for name, limit in limits.items() if limit is not None]
    return f"v.pipe({', '.join([check, *steps])})"


def files() -> dict[str, str]:
    commands_of(modes_for())  # raises if two have one name
    types, checks = _Types(), _Checks()
    for root in *_ROOTS, *_FAMILIES:
        types.of(inspect.type_info(root))
    checks.of(inspect.type_info(HostMessage))
    library = 'import * as v from "valibot";\n'
    return {
        "protocol.ts": "\n".join([_HEADING, *types.declared.values()]),
        "checks.ts": "\n".join([_HEADING, library, *checks.declared.values()]),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
