"""Does for Python what helper.c does for C, and runs many variants in one process: see runner.rs."""

import io
import os
import sys
import threading
from collections import Counter
from types import CodeType


class Stop(BaseException):
    """The budget of steps is used up."""


def passes(code: CodeType, example: str, is_traced: bool) -> bool:
    most, given, expected = example.split("\x1f")
    budget, steps, epoch, failed = int(most), 0, 4096, False
    hits: Counter[int] = Counter()
    records: Counter[int] = Counter()

    def step(site: int) -> bool:
        nonlocal steps, epoch, failed
        steps += 1
        if site < 0 or steps > budget:
            if not failed:
                os.write(2, b"@s 0 0\n")
            failed = True
            raise Stop
        if is_traced:
            if steps == epoch:
                epoch *= 2
                hits.clear()
                os.write(2, b"@e 0 0\n")
            count = hits[site] = hits[site] + 1
            if not count & (count - 1):
                os.write(2, b"@h %d %d\n" % (site, count))
        return True

    def next_round(site: int, rounds: int) -> int:
        if not rounds & (rounds - 1) and rounds > records[site]:
            records[site] = rounds
            os.write(2, b"@l %d %d\n" % (site, rounds))
        return rounds + 1

    # A real file, since a program may open descriptor 0 by itself.
    os.lseek(INPUT, 0, 0)
    os.ftruncate(INPUT, os.write(INPUT, given.encode()))
    os.lseek(INPUT, 0, 0)
    os.dup2(INPUT, 0)
    output = io.BytesIO()
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = printed = io.TextIOWrapper(output, newline="\n", write_through=True)
    sys.stderr = io.StringIO()
    names = {"__name__": "__main__", "tree_fix_step": step, "tree_fix_round": next_round}
    try:
        exec(code, names)  # noqa: S102
    except SystemExit as end:
        failed |= bool(end.code)
    except BaseException:  # noqa: BLE001
        failed = True
    for thread in set(threading.enumerate()) - OURS:
        thread.join()
    names.clear()
    is_right = not printed.closed and expected.encode() in (output.getvalue(), output.getvalue() + b"\n")
    return is_right and not failed


numbers, *examples = sys.stdin.buffer.read().decode().split("\x1e")
with open(os.path.join(os.path.dirname(__file__), "main.py"), "rb") as file:
    variants = file.read().split(b"\0")
INPUT = os.open("input", os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0))
OURS = set(threading.enumerate())
# The deepest tree fits, and a recursion without end soon stops.
sys.setrecursionlimit(6000)
vars(sys)["setrecursionlimit"] = lambda limit: None
for number in map(int, numbers.split()):
    try:
        compiled = compile(variants[number], "main.py", "exec")
        is_good = all(passes(compiled, example, number == 0) for example in examples)
    except SyntaxError:
        is_good = False
    os.write(1, b"+" if is_good else b"-")
    if is_good:
        break
