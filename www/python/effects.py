"""What each line of a program can change, worked out before it runs."""

from __future__ import annotations

import ast
import builtins
import dis
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from objects import ATOMS, MOST_ITEMS
from values import fields_of, state_of

# Finds an object, given a frame's locals and globals. It runs none of the program's code, and gives `...` for what
# only that could tell.
Finder = Callable[[Any, Any], Any]

NAMING = re.compile("(LOAD|STORE|DELETE)_(FAST|NAME|GLOBAL|DEREF)")
HARMLESS = {*vars(builtins)} - {"setattr", "delattr"}
ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class Somewhere:
    """What a finder gives where it cannot tell which part of an object is meant."""

    def __init__(self, inside: object) -> None:
        self.inside = inside


def assigned_by(instruction: dis.Instruction) -> dict[str, bool]:
    """One instruction can be two in one, such as STORE_FAST_LOAD_FAST."""
    names = instruction.argval if type(instruction.argval) is tuple else [instruction.argval]
    parts = zip(NAMING.findall(instruction.opname), names)
    return {name: scope in ("GLOBAL", "DEREF") for (verb, scope), name in parts if verb != "LOAD"}


def assignments(code: CodeType) -> dict[int | None, dict[str, bool]]:
    """For each line, the names that it assigns, each with whether it can be another frame's."""
    names: dict[int | None, dict[str, bool]] = defaultdict(dict)
    starts, line = dict(dis.findlinestarts(code)), None
    for instruction in dis.get_instructions(code):
        line = starts.get(instruction.offset, line)
        names[line].update(assigned_by(instruction))
    # What has no line, such as the end of `except … as error`, can follow any.
    return {line: names[line] | names[None] for line in {*starts.values()}}


def comprehensions(code: CodeType) -> dict[str, list[range]]:
    """From Python 3.12 on, a comprehension borrows its variable from the frame. For each, at which instructions."""
    borrowed: dict[str, list[range]] = defaultdict(list)
    instructions = [*dis.get_instructions(code)]
    for at, first in enumerate(instructions):
        if first.opname == "LOAD_FAST_AND_CLEAR":
            later = instructions[at:]
            end = next((one.argval for one in later if one.opname == "FOR_ITER"), first.offset)
            returning = (one.offset for one in later if one.offset > end and first.argval in assigned_by(one))
            borrowed[first.argval].append(range(first.offset + 1, next(returning, end) + 1))
    return borrowed


def declared(tree: ast.Module) -> set[str]:
    """The names of functions, classes and imports."""
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.alias)
    return {getattr(node, "asname", None) or node.name for node in ast.walk(tree) if isinstance(node, kinds)}


def targets(tree: ast.Module, source: str) -> dict[int, list[Finder]]:
    """For each line, the objects that it can change in place."""
    found: dict[int, dict[str, Finder]] = defaultdict(dict)
    # The program's own functions are traced themselves.
    harmless = HARMLESS | {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        for target in changed_by(node, harmless, "defaultdict" in source):
            if isinstance(target, (ast.Name, ast.Attribute, ast.Subscript, ast.Call)):
                for line in range(node.lineno, node.end_lineno + 1):  # type: ignore[attr-defined]
                    found[line][ast.unparse(target)] = finder(target)
    return {line: [*finders.values()] for line, finders in found.items()}


def changed_by(node: ast.AST, harmless: set[str], reading_changes: bool) -> Iterator[ast.expr]:
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        if not isinstance(node.ctx, ast.Load) or (reading_changes and isinstance(node, ast.Subscript)):
            yield node.value
    elif isinstance(node, ast.AugAssign) and not isinstance(node.target, ast.Name):
        yield node.target
    elif isinstance(node, ast.Call) and getattr(node.func, "id", None) not in harmless:
        yield node.func.value if isinstance(node.func, ast.Attribute) else node.func
        yield from node.args


def finder(node: ast.expr) -> Finder:
    if isinstance(node, ast.Name):
        name = node.id
        return lambda own, shared: own[name] if name in own else shared.get(name)
    if isinstance(node, ast.Constant):
        return lambda own, shared: node.value
    if isinstance(node, ast.Attribute):
        holder = finder(node.value)
        return lambda own, shared: field_of(holder(own, shared), node.attr)
    if isinstance(node, ast.Subscript):
        holder, key = finder(node.value), finder(node.slice)
        return lambda own, shared: item_of(holder(own, shared), key(own, shared))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return finder(ast.BinOp(ast.Constant(0), ast.Sub(), node.operand))
    if isinstance(node, ast.BinOp) and type(node.op) in ARITHMETIC:
        left, right, operation = finder(node.left), finder(node.right), ARITHMETIC[type(node.op)]
        return lambda own, shared: worked_out(operation, left(own, shared), right(own, shared))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        holder = finder(node.func.value)
        return lambda own, shared: item_of(holder(own, shared), ...)
    return lambda own, shared: ...


def field_of(holder: object, name: str) -> object:
    if type(holder) is Somewhere:
        return holder
    fields = fields_of(holder, MOST_ITEMS)
    if name not in fields:
        fields = state_of(holder if type(holder) is type else type(holder))
    return fields[name] if name in fields else Somewhere(holder)


def item_of(holder: Any, key: Any) -> object:
    if type(holder) is list and type(key) is int:
        return holder[key] if -len(holder) <= key < len(holder) else None
    if issubclass(type(holder), dict) and id(type(key)) in ATOMS:
        return dict.get(holder, key)
    return holder if type(holder) is Somewhere else Somewhere(holder)


def worked_out(operation: Callable[[int, int], int], left: object, right: object) -> object:
    try:
        return operation(left, right) if type(left) is int and type(right) is int else ...
    except ZeroDivisionError:
        return ...
