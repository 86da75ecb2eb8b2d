"""Does for Python what helper.c does for C, and runs many variants in one process: see runner.rs.

The source is not rewritten. Each line that runs is a step, and is counted under its number.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
import threading
import time
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "main.py"
# The deepest tree fits, and so does the stack.
MOST_DEPTH = 12000


class Stop(BaseException):
    """The budget of steps is used up."""


class Counter:
    """Ends a run that takes too many steps."""

    def __init__(self, budget: int) -> None:
        self.budget, self.steps = budget, 0

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        return self.step if frame.f_code.co_filename == FILE else None

    def step(self, _frame: FrameType, _event: str, _value: object) -> Any:
        self.steps += 1
        if self.steps > self.budget:
            raise Stop
        return self.step


class Tracer(Counter):
    """Also writes the notes that trace.rs reads."""

    def __init__(self, budget: int, loops: dict[int, int]) -> None:
        super().__init__(budget)
        self.loops, self.epoch = loops, 4096
        self.hits: dict[int, int] = {}
        self.records: dict[int, int] = {}
        self.noted_time = 0
        self.last_line = 0
        os.write(NOTES, b"@n\n")

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        rounds: dict[int, int] = {}
        previous = 0

        def step(frame: FrameType, event: str, value: object) -> Any:
            nonlocal previous
            line = frame.f_lineno
            self.step(frame, event, value)
            if event == "line":
                self.note_time(line)
                self.count(line)
                if line in self.loops:
                    rounds[line] = rounds.get(line, 0) + 1 if line <= previous <= self.loops[line] else 1
                    self.record(line, rounds[line])
                previous = line
            return step

        return step if frame.f_code.co_filename == FILE else None

    def note_time(self, line: int) -> None:
        """Once a millisecond has passed, it is put down to the line that ran last."""
        now = time.perf_counter_ns() // 1_000_000
        if self.last_line and now > self.noted_time:
            os.write(NOTES, b"@t %d %d\n" % (self.last_line, now - self.noted_time))
        self.noted_time = now
        self.last_line = line

    def count(self, line: int) -> None:
        if self.steps >= self.epoch:
            self.epoch *= 2
            self.hits.clear()
            os.write(NOTES, b"@e 0 0\n")
        count = self.hits[line] = self.hits.get(line, 0) + 1
        if not count & (count - 1):
            os.write(NOTES, b"@h %d %d\n" % (line, count))

    def record(self, line: int, rounds: int) -> None:
        if not rounds & (rounds - 1) and rounds > self.records.get(line, 0):
            self.records[line] = rounds
            os.write(NOTES, b"@l %d %d\n" % (line, rounds))


def loops_of(text: bytes) -> dict[int, int]:
    """The first and the last line of each loop."""
    import ast

    nodes = ast.walk(ast.parse(text))
    return {node.lineno: node.end_lineno or 0 for node in nodes if isinstance(node, (ast.While, ast.For))}


def refill(file: int, stream: int, text: bytes) -> None:
    """The streams are real files, since a program may open or wrap them by itself."""
    os.lseek(file, 0, 0)
    os.ftruncate(file, os.write(file, text))
    os.lseek(file, 0, 0)
    os.dup2(file, stream)


def remembering_import(name: str, names: Any = None, *more: Any, **options: Any) -> ModuleType:
    """All runs share the modules, and a variant may write to one. So the program's are saved, to be put back."""
    module = real_import(name, names, *more, **options)
    if names and names.get("__name__") == "__main__" and module not in SAVED_MODULES:
        SAVED_MODULES[module] = dict(vars(module))
    return module


def ends_well(code: CodeType, counter: Counter) -> bool:
    """As on the judge, an exception in another thread leaves the exit status alone."""
    names = {"__name__": "__main__"}
    has_failed = False
    set_limit(1000)
    threading.settrace(counter.enter)
    sys.settrace(counter.enter)
    try:
        exec(code, names)
    except BaseException as end:
        has_failed = not isinstance(end, SystemExit) or bool(end.code)
    sys.settrace(None)
    for thread in set(threading.enumerate()) - OURS:
        thread.join()
    atexit._run_exitfuncs()
    try:
        sys.stdout.flush()
    except (OSError, ValueError):
        pass
    names.clear()
    return not has_failed and counter.steps <= counter.budget


def run(code: CodeType, example: str, loops: dict[int, int] | None) -> bytes:
    """Gives the sign of the run's grade. With `loops`, it is traced."""
    budget, given, expected = example.split("\x1f")
    counter = Counter(int(budget)) if loops is None else Tracer(int(budget), loops)
    refill(INPUT, 0, given.encode())
    refill(OUTPUT, 1, b"")
    vars(sys)["stdin"] = vars(sys)["__stdin__"] = open(0, closefd=False)
    vars(sys)["stdout"] = vars(sys)["__stdout__"] = open(1, "w", closefd=False)
    has_ended_well = ends_well(code, counter)
    for module, attributes in SAVED_MODULES.items():
        vars(module).update(attributes)
    # What the program opened must be closed now, and not during the next run.
    vars(sys).update(dict.fromkeys(("stdin", "__stdin__", "stdout", "__stdout__")))
    gc.collect()
    if loops is not None and counter.steps > counter.budget:
        os.write(NOTES, b"@s 0 0\n")
    os.lseek(OUTPUT, 0, 0)
    printed, answer = os.read(OUTPUT, 2 * len(expected) + 100).replace(b"\r\n", b"\n"), expected.encode()
    if not has_ended_well:
        return b"!"
    if answer in (printed, printed + b"\n"):
        return b"+"
    return b"~" if b"".join(printed.split()) == b"".join(answer.split()) else b"-"


def set_limit(depth: int) -> None:
    set_real_limit(max(100, min(depth, MOST_DEPTH)))


tasks, *examples = sys.stdin.buffer.read().decode().split("\x1e")
with open(os.path.join(os.path.dirname(__file__), FILE), "rb") as file:
    texts = file.read().split(b"\0")
INPUT, OUTPUT = (os.open(name, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)) for name in ("given", "printed"))
RESULTS, NOTES, OURS = os.dup(1), 2, set(threading.enumerate())
set_real_limit, vars(sys)["setrecursionlimit"] = sys.setrecursionlimit, set_limit
sys.stderr, vars(os)["_exit"] = open(os.devnull, "w"), sys.exit
SAVED_MODULES: dict[ModuleType, dict[str, Any]] = {}
real_import = builtins.__import__
vars(builtins)["__import__"] = remembering_import
gc.freeze()
compiled: tuple[int, CodeType] | None = None
for task in tasks.split():
    number, index = map(int, task.split(":"))
    try:
        if compiled is None or compiled[0] != number:
            compiled = number, compile(texts[number], FILE, "exec", dont_inherit=True)
        sign = run(compiled[1], examples[index], loops_of(texts[0]) if number == 0 else None)
    except SyntaxError:
        sign = b"-"
    os.write(RESULTS, sign)
