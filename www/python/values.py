"""Python's values as text. Nothing here runs a value's own methods, which could change anything."""

from __future__ import annotations

import inspect
import json
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType, CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any

# The second is slow. So the records that come often are put together as text.
quoted = json.encoder.encode_basestring
as_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode

BRACKETS: list[tuple[Any, str, str]] = [
    (list, "[", "]"),
    (tuple, "(", ")"),
    (set, "{", "}"),
    (frozenset, "{", "}"),
    (dict, "{", "}"),
    (deque, "deque([", "])"),
    (bytearray, "bytearray([", "])"),
]
# Their classes' values never change, and print themselves well.
PLAIN_MODULES = ("fractions", "decimal", "datetime")
# By a class's address, since hashing it can run its metaclass. It is held, so that no other takes that address.
DESCRIPTORS: dict[int, tuple[type, list[Any]]] = {}


def show(value: Any, depth: int = 0) -> str:
    """Short enough for a bar. The depth is what ends a cycle."""
    kind = type(value)
    if kind is not list and (text := plain(value, 30)) is not None:
        return text
    if base := container_of(kind):
        if base is dict:
            items = (f"{show(key, 2)}: {show(item, depth + 1)}" for key, item in dict.items(value))
        else:
            items = (show(item, depth + 1) for item in base.__iter__(value))
        opening, closing = brackets(base, base.__len__(value))
        return opening + listed(items, depth) + closing
    fields = (f"{name}={show(field, depth + 1)}" for name, field in fields_of(value, 9).items())
    return f"{of_class(kind, '__name__')}({listed(fields, 2 * depth) or '…'})"


def plain(value: Any, most: int) -> str | None:
    """The text of a value that has no parts to show."""
    kind = type(value)
    if kind is int and value.bit_length() < 100:
        return str(value)
    if type.__subclasscheck__(Enum, kind) and type(name := fields_of(value, 9).get("_name_")) is str:
        return f"{of_class(kind, '__name__')}.{name}"
    if value is None or kind is bool or kind is range or kind is complex:
        return cut(repr(value))
    if issubclass(kind, int):
        return cut(int.__repr__(value)) if int.bit_length(value) < 2000 else "a huge number"
    if issubclass(kind, float):
        return float.__repr__(value)
    for text in (str, bytes):
        if issubclass(kind, text):
            return cut(repr(text.__getitem__(value, slice(most))), most)
    if kind is FunctionType:
        return name_of(value.__code__)
    if kind is BuiltinFunctionType:
        return str(value.__name__)
    if issubclass(kind, type):
        return str(of_class(value, "__name__"))
    if issubclass(kind, BaseException):
        told = [plain(one, most) for one in vars(BaseException)["args"].__get__(value)[:1] if type(one) is str]
        return f"{of_class(kind, '__name__')}({told[0] if told else '…'})"
    if of_class(kind, "__module__") in PLAIN_MODULES:
        try:
            return cut(repr(value))
        except ValueError:
            return "a huge number"
    return None


def container_of(kind: type) -> Any:
    """The built-in class whose methods can list the items."""
    return next((base for base, _, _ in BRACKETS if issubclass(kind, base)), None)


def brackets(base: type, length: int) -> tuple[str, str]:
    if base is tuple and length == 1:
        return "(", ",)"
    if base in (set, frozenset) and length == 0:
        return "set(", ")"
    return next((opening, closing) for own, opening, closing in BRACKETS if own is base)


def of_class(kind: type, name: str) -> Any:
    """Not by getattr, which a metaclass can take over."""
    return vars(type)[name].__get__(kind)


def descriptors_of(kind: type) -> list[Any]:
    """What Python itself has made to hold an instance's fields: its `__slots__`, and its `__dict__`."""
    if id(kind) not in DESCRIPTORS:
        members = [of_class(base, "__dict__") for base in reversed(of_class(kind, "__mro__"))]
        slots = [
            one for own in members if "__slots__" in own for one in own.values() if type(one) is MemberDescriptorType
        ]
        whole = [own["__dict__"] for own in members if type(own.get("__dict__")) is GetSetDescriptorType]
        DESCRIPTORS[id(kind)] = kind, slots + whole[:1]
    return DESCRIPTORS[id(kind)][1]


def fields_of(value: object, most: int) -> dict[str, Any]:
    fields = {}
    for descriptor in descriptors_of(type(value)):
        try:
            held = descriptor.__get__(value)
        except AttributeError:
            continue
        if type(descriptor) is MemberDescriptorType:
            fields[descriptor.__name__] = held
        elif type(held) is dict:
            for name, field in islice(held.items(), most):
                if type(name) is str:
                    fields[name] = field
    return fields


def state_of(value: Any) -> dict[str, Any]:
    """The data that a function has captured, or that one of the program's classes holds for all its instances."""
    pairs: list[tuple[Any, Any]] = []
    if type(value) is FunctionType:
        for name, cell in zip(value.__code__.co_freevars, value.__closure__ or ()):
            # Its variable may have no value yet.
            with suppress(ValueError):
                pairs.append((name, cell.cell_contents))
    elif type(value) is type and value.__module__ == "__main__" and "__dataclass_fields__" not in vars(value):
        pairs += vars(value).items()
    return {name: one for name, one in pairs if type(name) is str and name[:1] != "_" and not is_code(one)}


def is_code(value: object) -> bool:
    """A function, a class, a property or the like."""
    return callable(value) or "__get__" in of_class(type(value), "__dict__")


def listed(items: Iterable[str], depth: int) -> str:
    shown: list[str] = []
    for item in items if depth < 2 else ["…"]:
        if len(shown) == 8 or sum(map(len, shown)) > 24:
            return ", ".join([*shown, "…"])
        shown.append(item)
    return ", ".join(shown)


def cut(text: str, most: int = 50) -> str:
    """The last character stays, since it closes a quote or a bracket."""
    return text if len(text) <= most else f"{text[: most - 2]}…{text[-1]}"


def name_of(code: CodeType) -> str:
    name = getattr(code, "co_qualname", code.co_name).split("<locals>.")[-1]
    name = {"<module>": "program", "<genexpr>": "generator"}.get(name, name.strip("<>"))
    return name if code.co_flags & inspect.CO_OPTIMIZED or code.co_name == "<module>" else f"class {name}"
