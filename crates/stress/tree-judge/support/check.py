"""Compiles main.py without running it, and lists what only a newer Python than the judge's 3.10 takes.

Each finding is a line of three words: its kind, its line in the source, and a name.
"""

from __future__ import annotations

import ast
import builtins
import io
import sys
import tokenize
from collections.abc import Iterator

JUDGES_VERSION = (3, 10)
# The modules, and the names in modules, that came later and that a solution might import.
NEWER_IMPORTS = """
    tomllib itertools.batched math.cbrt math.exp2 math.sumprod math.fma enum.StrEnum operator.call copy.replace
    typing.Self typing.Never typing.override typing.LiteralString typing.assert_never
    heapq.heappush_max heapq.heappop_max heapq.heapify_max
""".split()


def newer_syntax(text: bytes) -> Iterator[int]:
    try:
        ast.parse(text, feature_version=JUDGES_VERSION)
    except SyntaxError as error:
        yield error.lineno or 1


def starred_indices(module: ast.Module) -> Iterator[int]:
    """Before Python 3.11, an index with a `*` needed parentheses. Only those make a tuple wider than its items."""
    for node in ast.walk(module):
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
            index = node.slice
            if any(isinstance(item, ast.Starred) for item in index.elts):
                first = index.elts[0]
                if (index.lineno, index.col_offset) == (first.lineno, first.col_offset):
                    yield index.lineno


def newer_f_strings(text: bytes) -> Iterator[int]:
    """Before Python 3.12, the braces of an f-string could not hold its own quote, a backslash or a comment.

    They could hold a line break only within triple quotes.
    """
    quotes: list[str] = []
    for token in tokenize.tokenize(io.BytesIO(text).readline):
        kind = tokenize.tok_name[token.type]
        is_a_string = kind in ("STRING", "FSTRING_START")
        if is_a_string and any(quote in token.string or "\\" in token.string for quote in quotes):
            yield token.start[0]
        if kind == "COMMENT" and quotes or kind == "NL" and any(len(quote) == 1 for quote in quotes):
            yield token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def newer_imports(module: ast.Module) -> Iterator[tuple[int, str]]:
    """Only the top level counts, since a `try` or an `if` may make up for an older version."""
    for statement in module.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            names = (prefix + alias.name for alias in statement.names)
            yield from ((statement.lineno, name) for name in names if name in NEWER_IMPORTS)


def unguarded_nodes(node: ast.AST, skips_annotations: bool) -> Iterator[ast.AST]:
    """Leaves out what a `try` or a test of the version guards, and annotations that are never evaluated."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        tests_the_version = isinstance(node, ast.If) and any(
            word in ast.dump(node.test) for word in ("version_info", "TYPE_CHECKING", "hasattr")
        )
        if not isinstance(node, ast.Try) and not tests_the_version:
            yield node
            annotations = [getattr(node, field, None) for field in ("annotation", "returns") if skips_annotations]
            waiting.extend(child for child in ast.iter_child_nodes(node) if child not in annotations)


def newer_members(module: ast.Module) -> Iterator[tuple[int, str]]:
    """Finds a newer name that is used as `typing.Self`, or that an import of `*` would have to bring."""
    imports = [node for node in module.body if isinstance(node, ast.Import)]
    modules = {alias.asname or alias.name: alias.name for node in imports for alias in node.names}
    starred = [it.module for it in module.body if isinstance(it, ast.ImportFrom) and it.names[0].name == "*"]
    own = {name for node in ast.walk(module) if isinstance(node, ast.stmt) for name in bound_names(node)}
    own.update(node.arg for node in ast.walk(module) if isinstance(node, ast.arg))
    for node in unguarded_nodes(module, postpones_annotations(module)):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            names = [f"{modules.get(node.value.id)}.{node.attr}"]
        elif isinstance(node, ast.Name) and node.id not in own:
            names = [f"{source}.{node.id}" for source in starred]
        else:
            continue
        yield from ((node.lineno, name) for name in names if name in NEWER_IMPORTS)


def bound_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
            yield node.name
        elif isinstance(node, ast.alias):
            yield (node.asname or node.name).split(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def annotations_of(statement: ast.stmt) -> Iterator[ast.expr]:
    if isinstance(statement, ast.AnnAssign):
        yield statement.annotation
    elif isinstance(statement, ast.FunctionDef):
        parameters = (node for node in ast.walk(statement.args) if isinstance(node, ast.arg))
        written = [parameter.annotation for parameter in parameters] + [statement.returns]
        yield from filter(None, written)


def early_annotations(body: list[ast.stmt], bound: set[str], classes: set[str]) -> Iterator[ast.Name]:
    """Before Python 3.14, an annotation is evaluated where it stands, so its names must exist by then."""
    for statement in body:
        for annotation in annotations_of(statement):
            names = (node for node in ast.walk(annotation) if isinstance(node, ast.Name))
            # An import of `*` may bring any name, but hardly that of one of the script's own classes.
            yield from (it for it in names if it.id not in bound and (it.id in classes or "*" not in bound))
        if isinstance(statement, ast.ClassDef):
            yield from early_annotations(statement.body, set(bound), classes)
        bound.update(bound_names(statement))


def postpones_annotations(module: ast.Module) -> bool:
    imports = (it for it in module.body if isinstance(it, ast.ImportFrom) and it.module == "__future__")
    return any(alias.name == "annotations" for statement in imports for alias in statement.names)


def print_findings(text: bytes) -> None:
    module = ast.parse(text)
    for line in (*newer_syntax(text), *starred_indices(module), *newer_f_strings(text)):
        print("syntax", line, "-")
    for line, name in (*newer_imports(module), *sorted(newer_members(module))):
        print("import", line, name)
    if sys.version_info >= (3, 14) and not postpones_annotations(module):
        classes = {node.name for node in ast.walk(module) if isinstance(node, ast.ClassDef)}
        for early in early_annotations(module.body, set(dir(builtins)), classes):
            print("annotation", early.lineno, early.id)


sys.tracebacklimit = 0
with open("main.py", "rb") as file:
    source = file.read()
compile(source, "main.py", "exec", dont_inherit=True)
if sys.version_info[:2] > JUDGES_VERSION:
    print_findings(source)
