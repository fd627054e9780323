"""Let compiled code use a NamedTuple's methods, so that one text runs at two speeds."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.extending import overload, overload_method

from course_lib.support.compiling import Function

Class = TypeVar("Class", bound=type)

_registered: set[str] = set()


def compilable(cls: Class) -> Class:
    """For a NamedTuple of numbers. Only the methods that a search calls need to suit Numba."""
    if not (isinstance(cls, type) and issubclass(cls, tuple) and hasattr(cls, "_fields")):
        raise ValueError("@compilable is for a NamedTuple: write `class Nim(NamedTuple):`.")
    for name, method in vars(cls).items():
        if inspect.isfunction(method) and not name.startswith("__") and name not in _registered:
            _registered.add(name)
            _register(name, method)
    cls.is_compilable = True  # type: ignore[attr-defined]
    return cls


def _register(name: str, method: Any) -> None:
    # Numba keeps only the first overload of a name, so that one has to serve every class.
    # It goes on all tuples, so that it yields to a NamedTuple's field of the same name.
    @overload_method(types.BaseTuple, name, strict=False, jit_options={"forceinline": True})  # type: ignore[untyped-decorator]
    @functools.wraps(method)
    def look_up(self: Any, *_: Any) -> Any:
        own = getattr(getattr(self, "instance_class", None), name, None)
        return getattr(own, "compiled_as", own)


def compiled_as(other: Callable[..., Any]) -> Callable[[Function], Function]:
    """For a method in whose place compiled code is to run `other`."""

    def marked(method: Function) -> Function:
        method.compiled_as = other  # type: ignore[attr-defined]
        return method

    return marked


def when_compiled(plain: Callable[..., Any], **options: Any) -> Callable[[Any], Any]:
    """Decorates a function from argument types to what compiled code runs in place of `plain`."""
    return overload(plain, strict=False, jit_options={"forceinline": True, **options})


def call(function: Any, argument: Any) -> Any:
    """A function, or a compilable NamedTuple with `__call__`, whose fields are its settings."""
    return function(argument)


@when_compiled(call)
def _call(function: Any, argument: Any) -> Any:
    if isinstance(function, types.BaseNamedTuple):
        return function.instance_class.__call__
    return lambda function, argument: function(argument)
