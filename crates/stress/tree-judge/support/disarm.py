"""Runs an edited script so that it writes, removes and starts nothing outside its private folder.

The usual calls are replaced by ones that do nothing. Python itself reports most other ways out to
the audit hook, which refuses all that it does not know to be harmless. A module that is written in
C need not report anything, so an unknown one is never loaded, and each call of it is refused.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from importlib.machinery import (
    BuiltinImporter,
    ExtensionFileLoader,
    ModuleSpec,
    PathFinder,
)

# Importing `typing` would double the time that Python takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

HARMLESS_EVENTS = (
    "array.", "builtins.", "code.", "compile", "cpython.run_", "cpython.PyInterpreterState_Clear", "cpython._PySys_",
    "exec", "function.", "gc.", "glob.", "import", "marshal.", "mmap.", "object.", "os.listdir", "os.scandir",
    "os.walk", "pathlib.Path.", "pickle.", "resource.", "sys._", "sys.excepthook", "sys.unraisablehook", "sys.set",
    "sys.monitoring.", "time.", "_thread.",
)  # fmt: skip
# These modules are written in C. Each is harmless, or reports what it does to the audit hook.
KNOWN_MODULES = """
    _abc _ast _bisect _blake2 _bz2 _codecs _collections _contextvars _csv _ctypes _datetime _decimal _functools _hashlib
    _heapq _hmac _json _locale _lzma _md5 _opcode _operator _pickle _queue _random _sha1 _sha2 _sha256 _sha3 _sha512
    _signal _socket _sre _stat _statistics _string _struct _suggestions _symtable _sysconfig _thread _tokenize
    _tracemalloc _types _typing _weakref _winapi _zstd array atexit binascii cmath errno faulthandler fcntl gc grp
    itertools math mmap msvcrt pwd resource select termios time unicodedata zlib
""".split()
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
    is_public = function.isidentifier() and not function.startswith("_")
    is_a_librarys = frame.f_back and frame.f_globals is not globals()
    return f"{event}.{function}" if is_public and is_a_librarys else event


def refuse(event: str) -> NoReturn:
    os.write(2, f"\n@x {as_typed(event)} 0\n".encode())
    raise PermissionError(event)


def refusing(name: str) -> Any:
    return lambda *_, **__: refuse(name)


def is_harmless_opening(file: Any, flags: int) -> bool:
    """An open folder is not harmless: with `dir_fd`, a plain name would lead into it."""
    if isinstance(file, int):
        return True
    return is_private(file) if flags & WRITES else not os.path.isdir(file)


def audit(event: str, arguments: Any) -> None:
    if event == "open":
        is_harmless = is_harmless_opening(arguments[0], arguments[2])
    else:
        is_harmless = event.startswith(HARMLESS_EVENTS) or event == "os.truncate" and is_private(arguments[0])
    if not is_harmless:
        refuse(event)


class UnknownModules:
    """Finds the modules in C that are not known, and loads a stand-in for each."""

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if name in KNOWN_MODULES:
            return None
        spec = BuiltinImporter.find_spec(name) or PathFinder.find_spec(name, path)
        if spec and (spec.origin == "built-in" or isinstance(spec.loader, ExtensionFileLoader)):
            loader: Any = self
            return ModuleSpec(name, loader)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """A package outside the standard library is of no use without its parts in C."""
        if "." in spec.name:
            refuse(spec.name)

    def exec_module(self, module: Any) -> None:
        def attribute(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return refusing(f"{module.__name__}.{name}")

        module.__getattr__ = attribute


def disarmed_open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
    if not is_private(file) and set(mode) & set("wax+"):
        file, mode = os.devnull, mode.replace("x", "w")
    return real_open(file, mode, *more, **options)


real_open = builtins.open
vars(builtins)["open"] = vars(io)["open"] = disarmed_open
vars(os).update(dict.fromkeys(("remove", "unlink", "rename", "replace", "system"), lambda *_, **__: -1))
# These two create files, and do not report it.
for unreported in ("mkfifo", "mknod"):
    vars(os)[unreported] = vars(sys.modules[os.name])[unreported] = refusing(f"os.{unreported}")
sys.meta_path.insert(0, UnknownModules())

del sys.argv[0]
with real_open(sys.argv[0], "rb") as script:
    code = compile(script.read(), sys.argv[0], "exec", dont_inherit=True)
sys.addaudithook(audit)
exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
