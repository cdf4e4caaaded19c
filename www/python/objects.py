"""Keeps the recording's picture of lists, dictionaries and instances up to date.

A reference to one would keep it alive, and so change when the program's `__del__` and `finally` run. So an object is
known by its address alone. A new one at an old address takes over its number, and is written as a change of it.
"""

from __future__ import annotations

import gc
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable
from itertools import chain, compress, count, islice
from operator import is_not, ne
from types import FunctionType
from typing import Any

from values import brackets, container_of, fields_of, of_class, plain, quoted, show, state_of

# How much of a value is recorded. src/present/variables.rs shows no more objects than this, in the same order.
MOST_ITEMS = 30
MOST_OBJECTS = 40
MOST_CHARACTERS = 60

# By their addresses, since hashing a class can run its metaclass.
ATOMS = {id(kind) for kind in (int, float, bool, complex, str, bytes, range, type(None))}
NOTHING = object()


def constant(value: Any, depth: int = 0) -> str | None:
    """The text of a value that cannot change, and that holds nothing that can."""
    if value is None:
        return "None"
    if id(type(value)) in ATOMS:
        return plain(value, MOST_CHARACTERS)
    if type(value) is not tuple or len(value) > MOST_ITEMS or depth > 1:
        return None
    items: list[Any] = [constant(item, depth + 1) for item in value]
    return None if None in items else ", ".join(items).join(brackets(tuple, len(items)))


def constant_json(value: object) -> str:
    """Empty for what is no constant."""
    if type(value) is int and value.bit_length() < 100:
        return f'"{value}"'
    text = constant(value)
    return "" if text is None else quoted(text)


def starts_with_atoms(ordered: OrderedDict[Any, Any]) -> bool:
    """Whether its first keys can be read in its own order, which hashes them, without running the program's code."""
    keys = OrderedDict.__iter__(ordered)
    for _ in range(min(dict.__len__(ordered), MOST_ITEMS)):
        # The iterator holds its next key, and hashes it only on giving it out.
        if id(type(gc.get_referents(keys)[-1])) not in ATOMS:
            return False
        next(keys)
    return True


class Kind:
    """How the objects of one class are read and written."""

    def __init__(self, sample: object) -> None:
        self.type = kind = type(sample)
        self.name, self.base = of_class(kind, "__name__"), container_of(kind)
        is_own = of_class(kind, "__module__") == "__main__"
        # Of these, only those that hold some data are more than their names.
        self.is_code = kind is type or kind is FunctionType
        if self.is_code:
            self.name = "class" if kind is type else "closure"
        self.has_parts = self.base is not None or self.is_code or (is_own and plain(sample, 1) is None)
        self.has_weak_references = self.base is None and of_class(kind, "__weakrefoffset__") != 0
        names = of_class(kind, "__dict__").get("_fields")
        self.tuple_names = names if self.base is tuple and type(names) is tuple else ()
        self.has_fields = self.base is None or bool(self.tuple_names)
        self.has_labels = self.has_fields or self.base is dict
        # As JSON, for no item, for one, and for more.
        pairs = [(f"{self.name}(", ")") if self.has_fields else brackets(self.base, n) for n in range(3)]
        self.brackets = [f"[{quoted(opening)},{quoted(closing)}]" for opening, closing in pairs]

    def read(self, value: Any) -> tuple[list[Any], int]:
        """The first items, each after its key or name if it has one, and how many more there are."""
        base = self.base
        if self.type is list:
            return value[:MOST_ITEMS], len(value) - MOST_ITEMS
        if base is None:
            fields = state_of(value) if self.is_code else fields_of(value, MOST_ITEMS)
            return [*chain(*islice(fields.items(), MOST_ITEMS))], 0
        if not self.has_labels:
            return [*islice(base.__iter__(value), MOST_ITEMS)], base.__len__(value) - MOST_ITEMS
        if self.tuple_names:
            return [*chain(*zip(self.tuple_names, tuple.__iter__(value)))], 0
        if issubclass(self.type, OrderedDict) and starts_with_atoms(value):
            base = OrderedDict
        parts = [*islice(base.keys(value), MOST_ITEMS)] * 2
        parts[::2], parts[1::2] = parts[: len(parts) // 2], islice(base.values(value), MOST_ITEMS)
        return parts, dict.__len__(value) - MOST_ITEMS

    def label(self, key: Any) -> str:
        return quoted(f"{key}=" if self.has_fields and type(key) is str else f"{constant(key) or show(key)}: ")

    def slots(self, parts: list[Any], texts: list[str]) -> list[str]:
        """As JSON: the brackets, and then each item."""
        labels, values = (texts[::2], texts[1::2]) if self.has_labels else ([], texts)
        if self.base is None and (link := self.link(parts)) is not None:
            # It comes last, and is drawn as an arrow. A node's only other field needs no name.
            del labels[link]
            labels = [*(['""'] if len(labels) == 1 else labels), '"→"']
            values.append(values.pop(link))
        return [self.brackets[min(len(values), 2)], *(map("[{},{}]".format, labels, values) if labels else values)]

    def link(self, parts: list[Any]) -> int | None:
        """Which field leads on to the next node: the one called so, or else the only one that can."""
        names, fields = parts[::2], parts[1::2]
        ends = [at for at, field in enumerate(fields) if field is None or type(field) is self.type]
        is_only = len(ends) == 1 and fields[ends[0]] is not None
        return next((at for at in ends if is_only or names[at] == "next"), None)


class Picture:
    """One object, as the recording has it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.kind: Kind | None = None
        self.reference: Callable[[], object] | None = None
        # For each of its parts: the part itself if it is a constant, and its text or number as JSON.
        self.constants: list[object] = []
        self.texts: list[str] = []
        self.slots: list[str] = []
        self.more = 0


class Objects:
    def __init__(self, add: Callable[[str], None]) -> None:
        self.add = add
        self.kinds: dict[int, Kind] = {}
        self.pictures: dict[int, Picture] = {}
        # The latest. A line can change one without naming it.
        self.closures: deque[Callable[[], object]] = deque(maxlen=MOST_OBJECTS)
        # Frames take their numbers from here too.
        self.numbers = count()

    def kind_of(self, value: object) -> Kind:
        return self.kinds.get(id(type(value))) or self.kinds.setdefault(id(type(value)), Kind(value))

    def refer_to(self, value: object) -> str:
        """As JSON: the number of an object, or the text of anything else that is no constant."""
        kind = self.kind_of(value)
        if not kind.has_parts or (kind.is_code and not state_of(value)):
            return quoted(plain(value, MOST_CHARACTERS) or f"{kind.name}(…)")
        if id(value) not in self.pictures:
            self.pictures[id(value)] = Picture(next(self.numbers))
        if kind.type is FunctionType and (reference := weakref.ref(value)) not in self.closures:
            self.closures.append(reference)
        return str(self.pictures[id(value)].number)

    def walk(self, root: object, is_thorough: bool = False) -> int:
        """Redraws an object and those inside it, and returns how many. Unless thorough, it trusts known instances."""
        waiting = [root]
        seen: set[int] = set()
        while waiting and len(seen) < MOST_OBJECTS:
            value = waiting.pop()
            picture, kind = self.pictures.get(id(value)), self.kind_of(value)
            if picture is None or id(value) in seen or not kind.has_parts:
                continue
            is_known = not is_thorough and picture.reference is not None and picture.reference() is value
            if is_known and seen:
                continue
            seen.add(id(value))
            picture.reference = weakref.ref(value) if kind.has_weak_references else None
            waiting += reversed(self.redraw(picture, kind, value, not is_known))
        return len(seen)

    def touch(self, value: object) -> None:
        """It may have been changed, but not what is inside it."""
        picture = self.pictures.get(id(value))
        if picture is not None and (kind := self.kind_of(value)).has_parts:
            for item in self.redraw(picture, kind, value, False):
                self.walk(item)

    def redraw(self, picture: Picture, kind: Kind, value: object, wants_all: bool) -> list[object]:
        """Returns the objects that it has newly come to hold, or all of them."""
        (parts, more), constants, texts = kind.read(value), picture.constants, picture.texts
        is_changed, inner = len(parts) != len(texts) or kind is not picture.kind, []
        if is_changed:
            kept = min(len(parts), len(texts)) if kind is picture.kind else 0
            constants[kept:], texts[kept:] = [NOTHING] * (len(parts) - kept), [""] * (len(parts) - kept)
            picture.kind = kind
        for at in compress(count(), map(is_not, parts, constants)):
            part = constants[at] = parts[at]
            if kind.has_labels and at % 2 == 0:
                text, constants[at] = kind.label(part), part if id(type(part)) in ATOMS else NOTHING
            elif not (text := constant_json(part)):
                text, constants[at] = self.refer_to(part), NOTHING
                if wants_all or text != texts[at]:
                    inner.append(part)
            if text != texts[at]:
                texts[at], is_changed = text, True
        if is_changed:
            self.write(picture, kind.slots(parts, texts))
        if more != picture.more and (more > 0 or picture.more > 0):
            picture.more, rest = more, f'"… {more} more"' if more > 0 else "null"
            self.add(f"[{picture.number},{MOST_ITEMS + 1},{rest}]")
        return inner

    def write(self, picture: Picture, slots: list[str]) -> None:
        old, picture.slots = picture.slots, slots
        slots = slots + ["null"] * (len(old) - len(slots))
        changed = [*compress(count(), map(ne, slots, old)), *range(len(old), len(slots))]
        if changed:
            self.add(f"[{picture.number},{changed[0]},{','.join(slots[changed[0] : changed[-1] + 1])}]")
