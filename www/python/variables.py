"""Records what each line does to the variables of the calls on the stack.

The slow and sure way is a sweep: look at every variable, and all that is inside it, after every line. A lesson's
program is recorded so. A long run can afford a sweep only now and then. In between, only what the line's own text
can change is looked at, and the two ways are tested to agree.
"""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Container, Iterable
from types import BuiltinMethodType, CodeType, FrameType, ModuleType

from effects import Finder, Somewhere, assignments, comprehensions, declared, targets
from objects import NOTHING, Objects, constant_json
from values import state_of

# Sweeps may look at so many variables and objects, and after that at one for every so many lines.
FREE_LOOKS = 10_000
LINES_PER_LOOK = 100
NO_EFFECT = (), (), ()


def is_written(name: str) -> bool:
    """Python adds some of its own, such as `.0` and `__doc__`."""
    return name.isidentifier() and not name.endswith("__")


class Scope:
    """What is known of some code's variables before it runs."""

    def __init__(self, code: CodeType, targets: dict[int, list[Finder]]) -> None:
        self.is_function, self.is_top = bool(code.co_flags & inspect.CO_OPTIMIZED), code.co_name == "<module>"
        self.names = [*filter(is_written, dict.fromkeys(code.co_varnames + code.co_cellvars))]
        self.cells, self.borrowed = code.co_cellvars, [*filter(is_written, code.co_freevars)]
        if not self.is_function:
            self.names, self.borrowed = [], []
        self.comprehensions = comprehensions(code)
        # For each line: the names that it assigns here, those that another frame may show, and what it changes in
        # place. The body of a class has attributes, not variables.
        self.lines = {
            line: (
                [name for name, is_outer in names.items() if not is_outer and is_written(name)],
                {name for name, is_outer in names.items() if is_outer and is_written(name)},
                targets.get(line or 0, []),
            )
            for line, names in assignments(code).items()
            if self.is_function or self.is_top
        }


class Variables:
    """Those of one call, from when it starts or goes on until it is left."""

    def __init__(self, frame: FrameType, scope: Scope, number: int) -> None:
        self.frame, self.scope, self.number, self.names = frame, scope, number, scope.names
        # For each name that has had a value: how its records begin, and that value as JSON.
        self.heads: dict[str, str] = {}
        self.texts: dict[str, str] = {}


class Watcher:
    def __init__(self, tree: ast.Module, source: str, add: Callable[[str], None]) -> None:
        self.add, self.objects, self.declared, self.targets = add, Objects(add), declared(tree), targets(tree, source)
        self.stack: list[Variables] = []
        self.looks = self.next_sweep = 0

    def enter(self, frame: FrameType, scope: Scope, number: int) -> None:
        own = Variables(frame, scope, number)
        if scope.borrowed:
            # A closure shows the variables of a call that is over. Those of one on the stack are shown there.
            kept = [name for name in scope.borrowed if not any(name in one.scope.cells for one in self.stack)]
            own.names = own.names + kept
        self.look(own, own.names, self.stack[-1].texts.values() if self.stack else ())
        self.stack.append(own)

    def after(self, line: int, lines_run: int) -> None:
        """The call on top has run this line, or the part of it that comes before a call."""
        own, objects = self.stack[-1], self.objects
        names, outer_names, finders = own.scope.lines.get(line, NO_EFFECT)
        if names:
            self.look(own, names)
        if outer_names:
            self.look_outside(outer_names)
        if lines_run >= self.next_sweep and objects.pictures:
            self.sweep()
            return
        for find in finders:
            target = find(own.frame.f_locals, own.frame.f_globals)
            if type(target) is Somewhere:
                objects.walk(target.inside, is_thorough=True)
            elif type(target) is not int:
                objects.touch(target.__self__ if type(target) is BuiltinMethodType else target)

    def look_outside(self, names: set[str]) -> None:
        for one in self.stack:
            if one.scope.is_top or not names.isdisjoint(one.names):
                self.look(one, [name for name in sorted(names) if name in one.names or one.scope.is_top])
        for closure in [*self.objects.closures]:
            self.objects.touch(closure())

    def sweep(self) -> None:
        held: dict[int, object] = {}
        for one in self.stack:
            self.looks += 1 + len(one.texts)
            values = one.frame.f_locals if one.scope.is_function else one.frame.f_globals
            held.update({id(value): value for value in map(values.get, one.texts)})
        for address, value in held.items():
            if address in self.objects.pictures:
                self.looks += self.objects.walk(value, is_thorough=True)
        self.next_sweep = (self.looks - FREE_LOOKS) * LINES_PER_LOOK

    def look(self, own: Variables, names: Iterable[str], fresh: Container[str] = ()) -> None:
        """The objects with the `fresh` numbers have just been looked at."""
        values, texts, comprehensions = own.frame.f_locals, own.texts, own.scope.comprehensions
        for name in names:
            value = values.get(name, NOTHING)
            # Inside a comprehension, the top level's locals are only those of the comprehension.
            if value is NOTHING and own.scope.is_top:
                value = own.frame.f_globals.get(name, NOTHING)
            text = constant_json(value) or self.refer_to(name, value, fresh)
            if name in comprehensions:
                is_inside = any(own.frame.f_lasti in part for part in comprehensions[name])
                label = name if texts.get(name, "null") == "null" else f"inner {name}"
                self.write(own, f"inner {name}", label, text if is_inside else "null")
                if is_inside:
                    continue
            self.write(own, name, name, text)

    def refer_to(self, name: str, value: object, fresh: Container[str]) -> str:
        has_data = type(value) is type and state_of(value)
        is_definition = name in self.declared and not has_data and callable(value)
        if value is NOTHING or type(value) is ModuleType or is_definition:
            return "null"
        text = self.objects.refer_to(value)
        if text not in fresh:
            self.objects.walk(value)
        return text

    def write(self, own: Variables, key: str, label: str, text: str) -> None:
        if text != own.texts.get(key, "null"):
            own.texts[key] = text
            if key not in own.heads:
                own.heads[key], text = f"[{own.number},{len(own.heads)},", f'["{label}",{text}]'
            self.add(f"{own.heads[key]}{text}]")
