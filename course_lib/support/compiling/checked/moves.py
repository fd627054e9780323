"""Pack a move into one int, which is what a compiled search stores.

A move is an int, or up to four small ints in a tuple, a NamedTuple or an array.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.np.numpy_support import as_dtype

from course_lib.support.compiling.checked.records import RecordType
from course_lib.support.compiling.checked.sequences import FrozenType
from course_lib.support.compiling.checked.wrappers import Implementation, refuse
from course_lib.support.compiling.functions import inlined, when_compiled
from course_lib.support.compiling.refusals import Inexact

MAX_PARTS, BITS = 4, 15
OFFSET, MASK = 2 ** (BITS - 1), 2**BITS - 1

WRONG_KIND = (
    "a compiled move must be an int, or a tuple of up to four ints, and all moves must be alike. "
    "For a pass, use a move such as -1 or (-1, -1)."
)
_TOO_LARGE = f"each number in a move that is a tuple must be below {OFFSET:,}. Use an int instead."


def packed(move: Any) -> int:
    """Return a move as an int."""
    return int(move) if np.ndim(move) == 0 else int(_of_parts(move))


def _of_parts(move: Any) -> int:
    code = 0
    for index in range(len(move)):
        if index == MAX_PARTS or not -OFFSET <= move[index] < OFFSET:
            raise Inexact(_TOO_LARGE, "")
        code |= (np.int64(move[index]) + OFFSET) << (BITS * index)
    return code | len(move) << (BITS * MAX_PARTS)


@when_compiled(packed)
def _packed(move: types.Type) -> Implementation:
    if isinstance(move, types.Integer | types.Boolean):
        return lambda move: np.int64(move)
    is_flat = isinstance(move, FrozenType | types.Array) and getattr(move, "ndim", 1) == 1
    parts = list(move) if isinstance(move, types.BaseTuple) else [move.dtype] if is_flat else []
    if not (parts and all(isinstance(part, types.Integer | types.Boolean) for part in parts)):
        refuse(WRONG_KIND)
    return _of_parts


@inlined
def _numbers(code: int, count: int) -> tuple[int, int, int, int]:
    if code >> (BITS * MAX_PARTS) != count:
        raise Inexact(WRONG_KIND, "")
    return (
        (code & MASK) - OFFSET,
        (code >> BITS & MASK) - OFFSET,
        (code >> 2 * BITS & MASK) - OFFSET,
        (code >> 3 * BITS & MASK) - OFFSET,
    )


def unpacker(kind: types.Type, count: int) -> Callable[[int], Any]:
    """Return a function from an int to a move of this type, which has `count` parts.

    The function runs both as plain Python and as compiled code.
    """
    if isinstance(kind, types.Integer | types.Boolean):
        return lambda code: code
    if isinstance(kind, types.Array) and kind.ndim == 1 and isinstance(kind.dtype, types.Integer):
        dtype = as_dtype(kind.dtype)
        return lambda code: np.array(_numbers(code, count)[:count], dtype)
    if isinstance(kind, RecordType):
        cls = kind.instance_class
        return lambda code: cls(*_numbers(code, count)[:count])
    return lambda code: _numbers(code, count)[:count]
