"""Runs a script on Python 3.12 or 3.13 with calls that may nest as deeply as they do on the judge.

These versions count the calls that pass through C, such as those of `__init__`, against a fixed limit
that `sys.setrecursionlimit` does not raise. The judge's version has no such limit. Nothing in Python
sets it, so this raises the count where the interpreter keeps it: right after the recursion limit.
"""

import ctypes
import sys
import threading

# The counts stand within this many integers of the start of a thread's state.
SEARCHED = 24

thread_state = ctypes.pythonapi.PyThreadState_Get
thread_state.restype = ctypes.POINTER(ctypes.c_int)


def index_of_the_count() -> int:
    """Sets a recursion limit that nothing else equals, and looks where it turns up."""
    usual = sys.getrecursionlimit()
    marker = 987_654
    sys.setrecursionlimit(marker)
    index = thread_state()[:SEARCHED].index(marker)
    sys.setrecursionlimit(usual)
    return int(index + 1)


def lift_the_limit(*_event: object) -> None:
    sys.setprofile(None)
    thread_state()[COUNT] = 1 << 30


COUNT = index_of_the_count()
lift_the_limit()
# Each new thread calls this first.
threading.setprofile(lift_the_limit)

del sys.argv[0]
with open(sys.argv[0], "rb") as script:
    code = compile(script.read(), sys.argv[0], "exec", dont_inherit=True)
exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
