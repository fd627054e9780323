"""Summarise everything that compiling would freeze, so that a later change is noticed."""

import dis
import pickle
from collections.abc import Collection, Container, Hashable
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from course_lib.support.compilable import is_named_tuple, is_trusted

DEFAULTS = "<defaults>"  # in `without`, this stands for a function's default arguments
_UNCHANGING_MODULES = ("builtins", "functools", "itertools", "math", "numba", "numpy", "operator")
_ADDED_BY_NAMEDTUPLE = ("_asdict", "_field_defaults", "_fields", "_make", "_replace")


def snapshot(value: object, without: Container[str] = ()) -> Hashable:
    """Return a summary that differs whenever compiled code that uses `value` could differ.

    For a function, that covers its code and all that it reads, except for the names in `without`.
    """
    if isinstance(value, FunctionType) and not is_library_function(value):
        return _of_function(value, set(), without)
    return _snapshot(value, set())


def is_library_function(function: FunctionType) -> bool:
    """Return whether a function belongs to this library or to NumPy, and so never changes.

    An exercise's stand-in calls the learner's functions, so it counts as the learner's.
    """
    module = str(function.__module__)
    is_stand_in = module.startswith(("course_lib.textbook", "course_lib.exercises"))
    is_stand_in &= module != "course_lib.exercises.forms"
    return module.startswith(("numpy", "numba", "course_lib.")) and not is_stand_in


def cells_of(function: FunctionType) -> dict[str, object]:
    """Return the variables of enclosing functions that a function uses, if they have values."""
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            cells[name] = cell.cell_contents
        except ValueError:
            continue
    return cells


def globals_of(function: FunctionType) -> dict[str, object]:
    """Return the global variables that a function reads, if they have values."""
    scope = function.__globals__
    return {name: scope[name] for name in global_names(function.__code__) if name in scope}


@lru_cache(maxsize=1024)
def global_names(code: CodeType) -> tuple[str, ...]:
    """Return the global names that this code reads, including in the functions inside it."""
    own = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    return tuple(dict.fromkeys([*own, *(name for c in _inner(code) for name in global_names(c))]))


def _snapshot(
    value: object, seen: set[object], attributes: frozenset[str] = frozenset()
) -> Hashable:
    """`attributes` are the names that may be looked up in `value`, if it is a module or class."""
    if value is None or isinstance(value, int | float | str | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, hash(value.tobytes())
    if isinstance(value, FunctionType | ModuleType | type):
        return _of_namespace(value, seen, attributes)
    if isinstance(value, tuple) and is_named_tuple(type(value)):
        return tuple(_snapshot(part, seen) for part in (type(value), *value))
    if isinstance(value, list | tuple | set | frozenset | range | dict):
        return _of_collection(value, seen)
    if parts := _wrapped_parts(value):
        return (type(value), *(_snapshot(part, seen) for part in parts))
    return _Identity(value)


def _wrapped_parts(value: object) -> list[object]:
    """Return what a wrapper around a function holds. For any other object, that is nothing."""
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords, *value.keywords.values()]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    return [value.py_func] if hasattr(type(value), "disable_compile") else []  # type: ignore[attr-defined]


def _of_collection(items: Collection[object], seen: set[object]) -> Hashable:
    if not any(map(callable, items)):
        try:
            return pickle.dumps(items)  # this is much quicker than visiting each number
        except (pickle.PicklingError, AttributeError, TypeError):
            pass
    return tuple(_snapshot(item, seen) for item in items)


def _of_namespace(
    value: FunctionType | ModuleType | type, seen: set[object], attributes: frozenset[str]
) -> Hashable:
    if isinstance(value, FunctionType):
        if is_library_function(value):
            return value
        return value.__code__ if value in seen else _of_function(value, seen)
    is_game = isinstance(value, type) and is_named_tuple(value)
    module = value.__module__ if isinstance(value, type) else value.__name__
    visit = value, None if is_game else attributes
    # A game that is defined by `exec` says that its module is "builtins".
    if visit in seen or (module.partition(".")[0] in _UNCHANGING_MODULES and not is_game):
        return value
    seen.add(visit)
    if isinstance(value, ModuleType):
        members = vars(value)
    else:
        members = {} if is_trusted(value) else _members_of(value)
    names = members.keys() if is_game else attributes & members.keys()
    return value, tuple(
        (name, _snapshot(members[name], seen, attributes)) for name in sorted(names)
    )


def _members_of(cls: type) -> dict[str, object]:
    bases = [base for base in reversed(cls.__mro__) if base not in (object, tuple)]
    members = {name: member for base in bases for name, member in vars(base).items()}
    # A Dask worker rebuilds the fields' accessors whenever it is sent the class.
    generated = *_ADDED_BY_NAMEDTUPLE, *getattr(cls, "_fields", ())
    return {
        name: member
        for name, member in members.items()
        if name == "__call__" or not (name.startswith("__") or name in generated)
    }


def _of_function(
    function: FunctionType, seen: set[object], without: Container[str] = ()
) -> Hashable:
    seen.add(function)
    read = [*globals_of(function).items(), *cells_of(function).items()]
    attributes = _attribute_names(function.__code__)
    values = tuple(
        (name, _snapshot(value, seen, attributes)) for name, value in read if name not in without
    )
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    frozen_defaults = () if DEFAULTS in without else tuple(_snapshot(d, seen) for d in defaults)
    return function.__code__, values, frozen_defaults


@lru_cache(maxsize=1024)
def _attribute_names(code: CodeType) -> frozenset[str]:
    return frozenset(code.co_names).union(*map(_attribute_names, _inner(code)))


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


class _Identity:
    """Compares an object by identity, and keeps it alive so that its id is not used again."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)
