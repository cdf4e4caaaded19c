"""Records a Python program for exclusive-time: each line that it runs, its calls, and its output.

    python3 record.py program.py > program.recording

Drop that file on the page. The page's Run button uses this very recorder.
"""

from __future__ import annotations

import dis
import inspect
import io
import json
import linecache
import os
import random
import sys
import tokenize
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from types import CodeType, FrameType, FunctionType, GetSetDescriptorType, ModuleType
from typing import Any, NoReturn

FILE = "program.py"
MOST_LINES = 250_000
MOST_DEPTH = 1000
MOST_OUTPUT = 100_000

parameters_of = cache(inspect.getargs)
# Quick for a string, but not for a dictionary. So the records of calls are put together as text.
as_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def show(value: Any, depth: int = 0) -> str:
    """A short text for a value. It runs none of the value's own methods, which could change anything."""
    kind = type(value)
    if value is None or kind is bool or kind is range or kind is complex:
        return cut(repr(value))
    if issubclass(kind, int):
        return cut(int.__repr__(value)) if int.bit_length(value) < 2000 else "a huge number"
    if issubclass(kind, float):
        return float.__repr__(value)
    for text in (str, bytes):
        if issubclass(kind, text):
            return cut(repr(text.__getitem__(value, slice(40))), 30)
    if issubclass(kind, dict):
        return f"{{{listed((f'{show(k, 2)}: {show(v, depth + 1)}' for k, v in dict.items(value)), depth)}}}"
    for base, form in ((list, "[%s]"), (tuple, "(%s)"), (set, "{%s}"), (frozenset, "{%s}"), (deque, "deque([%s])")):
        if issubclass(kind, base):
            items = listed((show(item, depth + 1) for item in base.__iter__(value)), depth)
            return form % items if items or form != "{%s}" else "set()"
    if kind is FunctionType:
        return name_of(value.__code__)
    if issubclass(kind, type):
        return str(of_class(value, "__name__"))
    fields = (f"{key}={show(field, depth + 1)}" for key, field in fields_of(value).items() if type(key) is str)
    return f"{of_class(kind, '__name__')}({listed(fields, 2 * depth) or '…'})"


def of_class(kind: type, name: str) -> Any:
    """Not by getattr, which a metaclass can take over."""
    return vars(type)[name].__get__(kind)


def fields_of(value: object) -> dict[Any, Any]:
    for base in of_class(type(value), "__mro__"):
        slot = of_class(base, "__dict__").get("__dict__")
        if type(slot) is GetSetDescriptorType and type(slot.__get__(value)) is dict:
            return dict(islice(slot.__get__(value).items(), 9))
    return {}


def listed(items: Iterable[str], depth: int) -> str:
    """The depth is what ends a cycle."""
    if depth >= 2:
        return "…"
    shown: list[str] = []
    for item in items:
        if len(shown) == 8 or sum(map(len, shown)) > 24:
            return ", ".join([*shown, "…"])
        shown.append(item)
    return ", ".join(shown)


def cut(text: str, most: int = 50) -> str:
    """The last character stays, since it closes a quote or a bracket."""
    return text if len(text) <= most else f"{text[: most - 2]}…{text[-1]}"


@cache
def name_of(code: CodeType) -> str:
    name = getattr(code, "co_qualname", code.co_name).split("<locals>.")[-1]
    name = {"<module>": "program", "<genexpr>": "generator"}.get(name, name.strip("<>"))
    return name if code.co_flags & inspect.CO_OPTIMIZED or code.co_name == "<module>" else f"class {name}"


def arguments_of(frame: FrameType) -> str | None:
    code = frame.f_code
    if not code.co_flags & inspect.CO_OPTIMIZED:
        return None
    (names, rest, keywords), values = parameters_of(code), frame.f_locals
    shown = [show(values[name]) for name in names[: code.co_argcount] if name not in ("self", "cls", ".0")]
    if rest:
        shown += map(show, values[rest][:9])
    shown += [f"{name}={show(values[name])}" for name in names[code.co_argcount :]]
    if keywords:
        shown += [f"{name}={show(value)}" for name, value in values[keywords].items()]
    return ", ".join([cut(text, 100 // min(len(shown), 8)) for text in shown[:8]] + ["…"] * (len(shown) > 8))


def explain(error: BaseException) -> dict[str, Any]:
    """An error's message, and its line in the user's own code."""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    message = "".join(traceback.TracebackException.from_exception(error).format_exception_only()).strip()
    if isinstance(error, ModuleNotFoundError):
        message = (
            f"There is no module “{error.name}” here. The page has only Python's standard library, without graphics."
        )
    elif isinstance(error, RuntimeError) and "stack switch" in message:
        message = "asyncio cannot run in the page. Record this program at a terminal, with record.py."
    return {"message": cut(message, 400), "line": lines[-1] if lines else None}


def sound(text: str) -> str:
    """JSON that can stand in HTML as it is. UTF-8 has no place for half of a surrogate pair."""
    return text.replace("<", "\\u003c").replace("&", "\\u0026").encode(errors="replace").decode()


class Call:
    """Traces one frame. A generator's frame keeps it from one turn to the next."""

    def __init__(self, recorder: Recorder, frame: FrameType) -> None:
        self.recorder, self.line, self.error, self.error_at = recorder, 0, "", -1
        code, arguments = frame.f_code, arguments_of(frame)
        self.head = f'"name":{as_json(name_of(code))},"line":{code.co_firstlineno}'
        if arguments is not None:
            self.head += f',"args":{as_json(arguments)}'

    def __call__(self, frame: FrameType, event: str, arg: Any) -> Call:
        if event == "line":
            self.line = frame.f_lineno or self.line
            self.recorder.run_line(self.line)
        elif event == "exception":
            self.error, self.error_at = of_class(arg[0], "__name__"), frame.f_lasti
        elif event == "return":
            # Python tells a return, a yield and an exception on its way up alike. The instruction knows which it is.
            instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if instruction.startswith("RETURN"):
                self.recorder.leave("return", None if arg is None else show(arg))
            elif instruction in ("YIELD_VALUE", "RESUME") and frame.f_lasti != self.error_at:
                self.recorder.leave("yield", show(arg))
            else:
                self.recorder.leave("raise", self.error)
        return self


class Recorder(io.TextIOBase):
    """Also stands in for the program's input and output. `halt` ends the process, since an exception can be caught."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[str], object], halt: Callable[[], NoReturn]) -> None:
        self.send, self.halt = send, halt
        self.stack: list[Call] = []
        self.unsent: list[str] = []
        self.lines = self.printed = 0

    def add(self, record: str, is_urgent: bool = False) -> None:
        # Stop can come at any moment, and shows what has been sent. But sending every record of a long run is slow.
        self.unsent.append(record)
        if is_urgent or self.lines < 2000 or len(self.unsent) >= 500:
            self.send(sound("\n".join(self.unsent) + "\n"))
            self.unsent.clear()

    def enter(self, frame: FrameType, event: str, arg: Any) -> Call | None:
        if frame.f_code.co_filename != FILE:
            return None
        if len(self.stack) >= MOST_DEPTH:
            self.stop(f"Calls are nested {MOST_DEPTH:,} deep, which is the limit. Does the recursion reach its end?")
        call = frame.f_trace if isinstance(frame.f_trace, Call) else Call(self, frame)
        how, caller = "resume" if call is frame.f_trace else "call", self.stack[-1].line if self.stack else 0
        self.add(f'{{"{how}":{{{call.head},"from":{caller}}}}}')
        self.stack.append(call)
        return call

    def run_line(self, line: int) -> None:
        if self.lines == MOST_LINES:
            self.stop(f"It has run {MOST_LINES:,} lines, which is the limit. Is there a loop that never ends?")
        self.lines += 1
        self.add(str(line))

    def leave(self, how: str, value: str | None) -> None:
        self.stack.pop()
        self.add(f'{{"{how}":{"null" if value is None else as_json(value)}}}')

    def write(self, text: str) -> int:
        self.add(as_json({"print": text[: MOST_OUTPUT - self.printed]}))
        self.printed += len(text)
        if self.printed > MOST_OUTPUT:
            self.stop(f"It has printed {MOST_OUTPUT:,} characters, which is the limit.")
        return len(text)

    def read(self, size: int | None = -1) -> NoReturn:
        self.stop("Nothing can be typed in here. In place of input(), write the value into the program: n = 5")

    readline = read

    def stop(self, message: str) -> NoReturn:
        self.add(as_json({"end": {"message": message, "line": self.stack[-1].line if self.stack else None}}), True)
        self.halt()


def record(source: str, send: Callable[[str], object], halt: Callable[[], NoReturn]) -> None:
    recorder, module, failure = Recorder(send, halt), ModuleType("__main__"), None
    recorder.add(as_json({"exclusive-time-recording": 1, "source": source}))
    usual = sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]
    sys.stdin = sys.stdout = sys.stderr = recorder
    sys.modules["__main__"] = module
    # Library calls take room on the stack too, and so does the recorder.
    sys.setrecursionlimit(5 * MOST_DEPTH)
    linecache.cache[FILE] = (len(source), None, source.splitlines(True), FILE)
    # Two functions can be equal but for their class, and this process may have seen another program.
    name_of.cache_clear()
    random.seed(0)
    try:
        code = compile(source, FILE, "exec", dont_inherit=True)
        sys.settrace(recorder.enter)
        try:
            exec(code, vars(module))
        finally:
            sys.settrace(None)
    except SystemExit:
        pass
    except BaseException as error:
        failure = explain(error)
    if recorder.stack and not failure:
        failure = {"message": "It switched the recording off, so its later lines are missing.", "line": None}
    sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"] = usual
    recorder.add(as_json({"end": failure}), True)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    if not os.path.isfile(sys.argv[1]):
        sys.exit(f"There is no file {sys.argv[1]!r}.")
    del sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    out = sys.stdout.buffer
    with tokenize.open(sys.argv[0]) as file:
        source = file.read()
    record(source, lambda text: (out.write(text.encode()), out.flush()), lambda: os._exit(0))


if __name__ == "__main__":
    main()
