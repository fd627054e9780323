"""Operations on 64 float32 numbers at once. Compiled code keeps them in vector registers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from course_lib.support.compiling.functions import when_compiled

LANES = 64

Floats = NDArray[np.float32]
Halves = NDArray[np.uint32]
Ints = NDArray[np.int64]

_UPPER_HALF = np.uint32(0xFFFF0000)
_VECTOR, _ROW = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(cgutils.int32_t, LANES // 2)


def nonzero_bits(values: Floats) -> int:
    """Return an int with a bit for each of the first 64 values, which is set unless that is 0."""
    return int(np.packbits(values[:LANES] != 0, bitorder="little").view("<i8")[0])


def halved(table: Floats) -> Halves:
    """Return a table of 64 columns in bfloat16, which is the upper half of a float32.

    Columns j and 32 + j share an int. Reading the table takes most of the time in `weighted_sums`,
    so half the size is nearly twice the speed. A number keeps about three significant digits.
    """
    rounded = (np.ascontiguousarray(table, np.float32).view(np.uint32) + 0x8000) & _UPPER_HALF
    return (rounded[:, : LANES // 2] >> 16 | rounded[:, LANES // 2 :]).astype(np.uint32)


def weighted_sums(
    table: Halves, rows: Ints, factors: Floats, start: Floats, lowest: np.float32, sums: Floats
) -> None:
    """Write the 64 sums `start + factors[rows] @ table[rows]`, but none less than `lowest`."""
    whole = np.hstack([table[rows] << 16, table[rows] & _UPPER_HALF]).view(np.float32)
    sums[:LANES] = np.maximum(start[:LANES] + factors[rows] @ whole, lowest)


@when_compiled(nonzero_bits)
def _compiled_nonzero_bits(values: types.Array) -> Callable[..., int]:
    return lambda values: _nonzero_bits(values)


@when_compiled(weighted_sums)
def _compiled_weighted_sums(*_: types.Type) -> Callable[..., None]:
    return lambda table, rows, factors, start, lowest, sums: _weighted_sums(
        table, rows, factors, start, sums, lowest
    )


@intrinsic
def _nonzero_bits(_: Any, values: types.Array) -> Any:
    def generate(context: Any, code: ir.IRBuilder, signature: Any, given: Any) -> ir.Value:
        vector = code.load(
            _vector_at(code, _arrays(context, code, signature, given)[0].data), align=4
        )
        return code.bitcast(code.fcmp_unordered("!=", vector, _VECTOR(None)), ir.IntType(LANES))

    return types.int64(values), generate


@intrinsic
def _weighted_sums(
    _: Any, table: Any, rows: Any, factors: Any, start: Any, sums: Any, lowest: Any
) -> Any:
    def generate(context: Any, code: ir.IRBuilder, signature: Any, given: Any) -> None:
        table, rows, factors, start, sums = _arrays(context, code, signature, given)
        total = cgutils.alloca_once_value(code, code.load(_vector_at(code, start.data), align=4))
        with cgutils.for_range(code, rows.nitems) as loop:
            row = code.load(code.gep(rows.data, [loop.index]))
            address = code.gep(code.bitcast(table.data, _ROW.as_pointer()), [row])
            weights = _widened(code, code.load(address, align=4))
            factor = _in_every_lane(code, code.load(code.gep(factors.data, [row])))
            product = code.fmul(factor, weights, flags=["contract"])
            code.store(code.fadd(code.load(total), product, flags=["contract"]), total)
        found, lowest = code.load(total), _in_every_lane(code, given[-1])
        clipped = code.select(code.fcmp_ordered("<", found, lowest), lowest, found)
        code.store(clipped, _vector_at(code, sums.data), align=4)

    return types.void(table, rows, factors, start, sums, types.float32), generate


def _arrays(context: Any, code: ir.IRBuilder, signature: Any, given: Any) -> list[Any]:
    pairs = zip(signature.args, given, strict=True)
    arrays = [(kind, value) for kind, value in pairs if isinstance(kind, types.Array)]
    return [context.make_array(kind)(context, code, array) for kind, array in arrays]


def _vector_at(code: ir.IRBuilder, pointer: ir.Value) -> ir.Value:
    return code.bitcast(pointer, _VECTOR.as_pointer())


def _widened(code: ir.IRBuilder, row: ir.Value) -> ir.Value:
    first, second = code.shl(row, _ROW(16)), code.and_(row, _ROW(-(2**16)))
    in_order = ir.VectorType(cgutils.int32_t, LANES)(list(range(LANES)))
    return code.bitcast(code.shuffle_vector(first, second, in_order), _VECTOR)


def _in_every_lane(code: ir.IRBuilder, number: ir.Value) -> ir.Value:
    first = code.insert_element(_VECTOR(None), number, cgutils.int32_t(0))
    return code.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))
