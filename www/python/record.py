"""Records a Python program for exclusive-time: each line that it runs, its calls, its variables and its output.

    python3 record.py program.py > program.recording

Drop that file on the page. The page's Run button uses this very recorder.
"""

from __future__ import annotations

import ast
import dis
import inspect
import io
import linecache
import os
import random
import sys
import threading
import tokenize
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

from values import as_json, cut, name_of, of_class, quoted, show
from variables import Scope, Watcher

FILE = "program.py"
MOST_LINES = 250_000
MOST_DEPTH = 1000
# Characters of input and output together.
MOST_EXCHANGED = 100_000
# Python makes these functions by itself, out of annotations and type parameters.
UNWRITTEN = ("__annotate__", "<generic parameters")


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
    elif message == "EOFError: EOF when reading a line":
        message = "input() has no line left to read. Under Input, type one line for each time that it is called."
    return {"message": cut(message, 400), "line": lines[-1] if lines else None}


def sound(text: str) -> str:
    """JSON that can stand in HTML as it is. UTF-8 has no place for half of a surrogate pair."""
    return text.replace("<", "\\u003c").replace("&", "\\u0026").encode(errors="replace").decode()


class Host(NamedTuple):
    """The page, or a terminal."""

    path: str
    # The lines of the input, where they are known beforehand.
    input: str
    send: Callable[[str], object]
    # Ends the process, since an exception can be caught.
    halt: Callable[[], NoReturn]
    next_line: Callable[[], str]
    echo: Callable[[str], None]


class Function:
    """What all calls of some code have in common."""

    def __init__(self, code: CodeType, watcher: Watcher) -> None:
        self.code, self.scope, self.parameters = code, Scope(code, watcher.targets), inspect.getargs(code)
        self.head = f'"name":{quoted(name_of(code))},"line":{code.co_firstlineno}'

    def arguments(self, frame: FrameType) -> str:
        (names, rest, keywords), values, positional = self.parameters, frame.f_locals, self.code.co_argcount
        shown = [show(values[name]) for name in names[:positional] if name not in ("self", "cls", ".0")]
        if rest:
            shown += map(show, values[rest][:9])
        shown += [f"{name}={show(values[name])}" for name in names[positional:]]
        if keywords:
            shown += [f"{name}={show(value)}" for name, value in values[keywords].items()]
        return ", ".join([cut(text, 100 // min(len(shown), 8)) for text in shown[:8]] + ["…"] * (len(shown) > 8))


class Call:
    """Traces one frame. A generator's frame keeps it from one turn to the next."""

    def __init__(self, recorder: Recorder, function: Function, frame: FrameType) -> None:
        self.recorder, self.line, self.error, self.error_at = recorder, 0, "", -1
        self.head = function.head
        if function.scope.is_function:
            self.head += f',"args":{quoted(function.arguments(frame))}'

    def trace(self, frame: FrameType, event: str, arg: Any) -> None:
        recorder = self.recorder
        if event == "line":
            recorder.watcher.after(self.line, recorder.lines)
            self.line = frame.f_lineno or self.line
            recorder.run_line(self.line)
        elif event == "exception":
            self.error, self.error_at = of_class(arg[0], "__name__"), frame.f_lasti
        elif event == "return":
            recorder.watcher.after(self.line, recorder.lines)
            # The last step is the one of a long run that people look at.
            if len(recorder.stack) == 1:
                recorder.watcher.sweep()
            # Python tells a return, a yield and an exception on its way up alike. The instruction knows which it is.
            instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if instruction.startswith("RETURN"):
                recorder.leave("return", None if arg is None else show(arg))
            elif instruction in ("YIELD_VALUE", "RESUME") and frame.f_lasti != self.error_at:
                recorder.leave("yield", show(arg))
            else:
                recorder.leave("raise", self.error)


class Recorder:
    watcher: Watcher

    def __init__(self, host: Host) -> None:
        self.host, self.send = host, host.send
        self.stack: list[Call] = []
        # By the code's address, since two functions can be equal but for their class.
        self.functions: dict[int, Function] = {}
        self.unsent: list[str] = []
        self.lines = self.exchanged = 0
        # The first line of the program that another thread ran.
        self.missed: int | None = None

    def flush(self) -> None:
        # Another thread may print meanwhile.
        count = len(self.unsent)
        if count and threading.current_thread() is threading.main_thread():
            self.send(sound("\n".join(self.unsent[:count]) + "\n"))
            del self.unsent[:count]

    def enter(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILE or code.co_name.startswith(UNWRITTEN):
            return None
        if len(self.stack) >= MOST_DEPTH:
            self.stop(f"Calls are nested {MOST_DEPTH:,} deep, which is the limit. Does the recursion reach its end?")
        function = self.functions.get(id(code)) or self.functions.setdefault(id(code), Function(code, self.watcher))
        paused = getattr(frame.f_trace, "__self__", None)
        call = paused or Call(self, function, frame)
        caller, number = self.stack[-1].line if self.stack else 0, next(self.watcher.objects.numbers)
        if self.stack:
            self.watcher.after(caller, self.lines)
        self.unsent.append(f'{{"{"resume" if paused else "call"}":{{{call.head},"from":{caller},"frame":{number}}}}}')
        self.stack.append(call)
        self.watcher.enter(frame, function.scope, number)
        return call.trace

    def enter_elsewhere(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code.co_filename == FILE:
            self.missed = self.missed or frame.f_lineno

    def run_line(self, line: int) -> None:
        if self.lines == MOST_LINES:
            self.stop(f"It has run {MOST_LINES:,} lines, which is the limit. Is there a loop that never ends?")
        self.lines += 1
        self.unsent.append(str(line))
        # Stop can come at any moment, and shows what has been sent. But sending every line of a long run is slow.
        if self.lines < 2000 or self.lines % 500 == 0:
            self.flush()

    def leave(self, how: str, value: str | None) -> None:
        self.stack.pop()
        self.watcher.stack.pop()
        self.unsent.append(f'{{"{how}":{"null" if value is None else quoted(value)}}}')

    def write(self, how: str, text: str) -> None:
        self.unsent.append(as_json({how: text[: MOST_EXCHANGED - self.exchanged]}))
        self.exchanged += len(text)
        if self.exchanged > MOST_EXCHANGED:
            self.stop(f"It has read and printed {MOST_EXCHANGED:,} characters, which is the limit.")
        if self.lines < 2000:
            self.flush()

    def end(self, failure: dict[str, Any] | None) -> None:
        self.send(sound("\n".join([*self.unsent, as_json({"end": failure})]) + "\n"))
        self.send = lambda text: None

    def stop(self, message: str) -> NoReturn:
        self.end({"message": message, "line": self.stack[-1].line if self.stack else None})
        self.host.halt()


class Screen(io.RawIOBase):
    """The program's output."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if text := bytes(data).decode(errors="replace"):
            self.recorder.host.echo(text)
            self.recorder.write("print", text)
        return len(data)

    def fileno(self) -> int:
        """For a child process to write to."""
        return 2


class Keyboard(io.RawIOBase):
    """The program's input. Each line appears in the output when it is read, as at a terminal."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.unread = recorder, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.unread and (line := self.recorder.host.next_line()):
            line = line.rstrip("\r\n") + "\n"
            self.recorder.write("read", line)
            self.unread = line.encode(errors="replace")
        size = min(len(buffer), len(self.unread))
        buffer[:size], self.unread = self.unread[:size], self.unread[size:]
        return size


def run(source: str, recorder: Recorder) -> dict[str, Any] | None:
    """Returns what went wrong, if anything did."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = recorder.host.path
    # Library calls take room on the stack too, and so does the recorder.
    sys.setrecursionlimit(5 * MOST_DEPTH)
    linecache.cache[FILE] = (len(source), None, source.splitlines(True), FILE)
    random.seed(0)
    try:
        tree = ast.parse(source, FILE)
        # Python would count a line even here.
        if not tree.body:
            return {"message": "There is no statement to run yet, only comments or empty lines.", "line": None}
        code = compile(tree, FILE, "exec", dont_inherit=True)
        recorder.watcher = Watcher(tree, source, recorder.unsent.append)
        threading.settrace(recorder.enter_elsewhere)
        sys.settrace(recorder.enter)
        try:
            exec(code, vars(module))
        finally:
            sys.settrace(None)
    except SystemExit:
        pass
    except BaseException as error:
        return explain(error)
    if recorder.stack:
        return {"message": "It switched the recording off, so its later lines are missing.", "line": None}
    if recorder.missed or any(not thread.daemon for thread in threading.enumerate()[1:]):
        message = "Only its main thread is recorded, so the lines that other threads ran are missing."
        return {"message": message, "line": recorder.missed}
    return None


def record(source: str, host: Host) -> dict[str, Any] | None:
    recorder, usual = Recorder(host), (sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"])
    header = {"exclusive-time-recording": 2, "source": source}
    host.send(sound(as_json(header | ({"input": host.input} if host.input else {}))) + "\n")
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(recorder)), "utf-8")
    screen: Any = Screen(recorder)
    sys.stdout = sys.stderr = io.TextIOWrapper(screen, "utf-8", "replace", "\n", write_through=True)
    failure = run(source, recorder)
    # The program may have put a stream of its own there.
    with suppress(Exception):
        sys.stdout.flush()
    sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"] = usual
    recorder.end(failure)
    return failure


def record_in_page(source: str, lines: str, send: Callable[[str], object], halt: Callable[[], NoReturn]) -> None:
    record(source, Host(FILE, lines, send, halt, io.StringIO(lines).readline, lambda text: None))


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    if not os.path.isfile(sys.argv[1]):
        sys.exit(f"There is no file {sys.argv[1]!r}.")
    del sys.argv[0]
    path, keyboard, screen = os.path.abspath(sys.argv[0]), sys.stdin, sys.stderr
    sys.path[0] = os.path.dirname(path)
    with tokenize.open(path) as file:
        source = file.read()
    # The recording has the standard output to itself. Child processes and `atexit` write to the standard error.
    recording, recording_process = open(os.dup(1), "wb"), os.getpid()
    os.dup2(2, 1)

    def send(text: str) -> None:
        if os.getpid() == recording_process:
            recording.write(text.encode())
            recording.flush()

    def leave_to_itself() -> None:
        sys.settrace(None)
        sys.stdout = sys.stderr = screen

    def echo(text: str) -> None:
        """Whoever types the input has to see the questions."""
        if keyboard.isatty():
            print(text, end="", file=screen, flush=True)

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=leave_to_itself)
    if failure := record(source, Host(path, "", send, lambda: os._exit(0), keyboard.readline, echo)):
        print(f"Line {failure['line']}: " * bool(failure["line"]) + failure["message"], file=screen)


if __name__ == "__main__":
    main()
