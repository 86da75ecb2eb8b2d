"""Runs an edited script so that it writes, removes and starts nothing outside its private folder.

The usual calls are replaced by ones that do nothing. Python itself reports every other way out to
the audit hook, which refuses all that it does not know to be harmless.
"""

from __future__ import annotations

import builtins
import io
import os
import sys

# Importing `typing` would double the time that Python takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HARMLESS = (
    "array.", "builtins.", "code.", "compile", "cpython.", "exec", "function.", "gc.", "glob.", "import", "marshal.",
    "mmap.", "object.", "os.listdir", "os.scandir", "os.walk", "pickle.", "resource.", "sys.", "time.", "_thread.",
)  # fmt: skip
WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def is_private(file: object) -> bool:
    """Whether it is open already, or is a plain name in the working folder."""
    return isinstance(file, int) or file == os.devnull or str(file).replace(".", "_").isidentifier()


def as_typed(event: str) -> str:
    """The event, and after it the library's function that the script itself has called, if there is one."""
    frame = sys._getframe()
    while frame.f_back and not frame.f_back.f_code.co_filename.endswith("main.py"):
        frame = frame.f_back
    function = frame.f_code.co_name
    is_public = frame.f_back and function.isidentifier() and function != "audit" and not function.startswith("_")
    return f"{event}.{function}" if is_public else event


def audit(event: str, arguments: Any) -> None:
    if event.startswith(HARMLESS) or event in ("open", "os.truncate") and is_private(arguments[0]):
        return
    if event != "open" or arguments[2] & WRITES:
        os.write(2, f"\n@x {as_typed(event)} 0\n".encode())
        raise PermissionError(event)


def disarmed_open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
    if not is_private(file) and set(mode) & set("wax+"):
        file, mode = os.devnull, mode.replace("x", "w")
    return real_open(file, mode, *more, **options)


real_open = builtins.open
vars(builtins)["open"] = vars(io)["open"] = disarmed_open
vars(os).update(dict.fromkeys(("remove", "unlink", "rename", "replace", "system"), lambda *_, **__: -1))
del sys.argv[0]
with real_open(sys.argv[0], "rb") as script:
    code = compile(script.read(), sys.argv[0], "exec", dont_inherit=True)
sys.addaudithook(audit)
exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
