"""Runs a student's solution on a batch of logs. src/lesson/solution makes the batches, and judges the outcomes."""

import inspect
import io
import json
import sys
import textwrap
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn, cast

from record import FILE, explain, sound
from values import as_json, show

# The longest log has 500 events, so this leaves 200 lines for each.
MOST_LINES = 100_000
# Logs of up to this many events are run twice, which shows what a solution keeps from call to call.
MOST_REPEATED = 2
# What the exercise's site has imported for every solution.
PRELUDE = """
import bisect, collections, functools, heapq, itertools, math, operator, re, string, sys
from typing import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import inf
"""


class Refusal(BaseException):
    """Not an Exception, which a solution might catch."""


class Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)

    def read(self, size: int | None = -1) -> NoReturn:
        raise Refusal("Nothing can be typed in here. The function is given n and logs, and returns the array.")

    readline = read


def counter() -> Callable[[FrameType, str, Any], Any]:
    left = MOST_LINES

    def trace(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal left
        left -= event == "line"
        if left < 0:
            raise Refusal(f"Out of time: it had run {MOST_LINES:,} lines on this log, and was still not done.")
        return trace if frame.f_code.co_filename == FILE else None

    return trace


def entry(names: dict[str, Any]) -> Callable[[int, list[str]], Any]:
    """The method as it is submitted, or else a bare function, even one that still has its `self`."""
    owner = names["Solution"]() if "Solution" in names else None
    found = {name: getattr(owner, name) for name in vars(type(owner))} if owner else names
    own = [one for one in found.values() if getattr(getattr(one, "__code__", None), "co_filename", "") == FILE]
    for function in sorted(reversed(own), key=lambda one: one.__name__.replace("_", "").lower() != "exclusivetime"):
        parameters = list(inspect.signature(function).parameters)
        if parameters[:1] == ["self"] and len(parameters) == 3:
            return partial(function, None)
        if len(parameters) == 2 or function.__name__ == "exclusiveTime":
            return cast(Callable[[int, list[str]], Any], function)
    raise Refusal("There is no function to test. Write class Solution with exclusiveTime(self, n, logs).")


def failure(error: BaseException) -> dict[str, Any]:
    return explain(error) | ({"message": str(error)} if isinstance(error, Refusal) else {})


def repeated(first: list[Any], second: Any) -> list[Any]:
    if first != second:
        raise Refusal(
            f"It returned {show(first)}, and called again {show(second)}. It keeps something from one call to the "
            "next, such as a global, a class attribute or a default argument. Make that anew in each call."
        )
    return first


def attempt(code: CodeType, prelude: dict[str, Any], n: int, logs: list[str]) -> dict[str, Any]:
    """The code is loaded anew for each log, so that a failure does not depend on the logs before."""
    # A dataclass looks its annotations up in the module that it was defined in.
    module = sys.modules["solution"] = ModuleType("solution")
    names, stage = vars(module), "broken"
    names.update(prelude)
    sys.settrace(counter())
    try:
        exec(code, names)
        function, stage = entry(names), "failed"
        result = function(n, logs.copy())
        if len(logs) <= MOST_REPEATED and isinstance(result, list):
            result = repeated(result.copy(), entry(names)(n, logs))
    except BaseException as error:
        sys.settrace(None)
        return {stage: failure(error)}
    sys.settrace(None)
    is_array = isinstance(result, list | tuple) and all(type(time) is int and abs(time) < 2**53 for time in result)
    return {"array": result} if is_array and len(result) <= 1000 else {"other": show(result)}


def solve(source: str, batch: str, send: Callable[[str], object]) -> None:
    try:
        code = compile(textwrap.dedent(source), FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        send(sound(as_json({"broken": explain(error)})) + "\n")
        return
    prelude: dict[str, Any] = {}
    exec(PRELUDE, prelude)
    sys.setrecursionlimit(2000)
    sys.stdin = silence = Silence()
    with redirect_stdout(silence), redirect_stderr(silence):
        for n, logs, answer in json.loads(batch):
            outcome = attempt(code, prelude, n, logs)
            send(sound(as_json(outcome)) + "\n")
            if "array" not in outcome or answer not in (None, list(outcome["array"])):
                return
