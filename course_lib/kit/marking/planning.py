"""Choose which statements of a notebook to run.

We run what the answers need, and whatever else the student added. We skip the lesson's own labs
and long runs, anything that depends on those, and anything that touches a check.
"""

import ast
import dis
import re
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

CHECKS = "course_lib.exercises"
SLOW = ("course_lib.labs", "course_lib.experiments", "course_lib.kit", "course_lib.views", "tqdm")
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Statement(NamedTuple):
    cell: int  # among the code cells, from 1; 0 if it is ours, in place of one that was deleted
    tree: ast.stmt
    code: CodeType
    reads: frozenset[str]
    binds: frozenset[str]
    writes: frozenset[str]  # those, and the names whose objects it may change

    @property
    def key(self) -> str:
        return ast.dump(self.tree)


def python_of(cell: str) -> str:
    """IPython's own commands become calls of get_ipython(), which are then skipped."""
    return TransformerManager().transform_cell(re.sub(r"\A\s*%%(time|capture).*", "pass", cell))


def statements(python: str, number: int) -> list[Statement]:
    found = []
    for tree in ast.parse(python, file_name(number)).body:
        code = compile(ast.Module([tree], []), file_name(number), "exec")
        used = list(_instructions(code))
        reads = {i.argval for i in used if i.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
        binds = frozenset(i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME")
        writes = binds.union(() if isinstance(tree, DEFINITIONS) else _changed(tree))
        found.append(Statement(number, tree, code, frozenset(reads), binds, writes))
    return found


def file_name(number: int) -> str:
    return f"<cell {number}>"


def plan(theirs: list[Statement], ours: list[Statement], answers: set[str]) -> list[Statement]:
    """Imports come first, then definitions, so that the order of the cells matters little."""
    original, everything = {each.key for each in ours}, [*ours, *theirs]
    checks, slow = (_imported(everything, modules) for modules in ((CHECKS,), SLOW))
    modules = _imported(everything, ("",))
    theirs = [
        each
        for each in theirs
        if not (each.key in original and each.writes & answers)  # an untouched stub
        and "get_ipython" not in each.reads
        and not (each.reads & checks and not _only_uses(each))
        and not (
            isinstance(each.tree, IMPORTS) and each.writes & checks and each.key not in original
        )
    ]
    bound = answers.union(*(each.binds for each in theirs))
    known = [each for each in ours if each.binds - bound and _only_uses(each, or_none=checks)]
    known += theirs

    needed, chosen = set(answers), set[int]()
    while fresh := [
        i
        for i, each in enumerate(known)
        if i not in chosen and (each.binds | (each.writes - modules)) & needed
    ]:
        chosen.update(fresh)
        needed.update(*(known[i].reads for i in fresh))

    missing = slow.union(*(each.binds for each in ours)) - modules.difference(slow) - needed
    for i, each in enumerate(known):
        if isinstance(each.tree, IMPORTS):
            chosen |= set() if each.writes & (slow | checks) else {i}
        elif i not in chosen and each.key not in original:
            is_runnable = not each.reads & (missing | slow | checks)
            chosen |= {i} if is_runnable else set()
            missing = missing - each.binds if is_runnable else missing | each.binds
    return sorted((known[i] for i in sorted(chosen)), key=lambda e: not isinstance(e.tree, IMPORTS))


def _only_uses(each: Statement, or_none: Iterable[str] | None = None) -> bool:
    """Whether it is like `name = ex1.use(answer)`, or else reads none of these names."""
    if or_none is not None and each.reads.isdisjoint(or_none):
        return True
    attributes = {node.attr for node in ast.walk(each.tree) if isinstance(node, ast.Attribute)}
    return isinstance(each.tree, ast.Assign) and attributes == {"use"} and each.writes == each.binds


def _imported(found: Iterable[Statement], modules: tuple[str, ...]) -> set[str]:
    names = set()
    for each in found:
        if isinstance(tree := each.tree, IMPORTS):
            for alias in tree.names:
                home = f"{tree.module}." if isinstance(tree, ast.ImportFrom) else ""
                if (home + alias.name).startswith(modules):
                    names.add(alias.asname or alias.name.partition(".")[0])
    return names


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _changed(tree: ast.stmt) -> Iterator[str]:
    """The `x` of `x[i] = ...`, `x.a = ...` and `x.append(...)`."""
    for node in ast.walk(tree):
        root: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            root = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            root = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(root, ast.Subscript | ast.Attribute):
            root = root.value
        if isinstance(root, ast.Name):
            yield root.id
