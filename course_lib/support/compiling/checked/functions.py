"""Compile a learner's function once, and call it with any weights."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import carray, types
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult
from numba.core.imputils import impl_ret_borrowed
from numba.cpython.listobj import ListInstance
from numba.extending import intrinsic

from course_lib.support.compiling.callbacks import MAX_INPUT, Role
from course_lib.support.compiling.checked.closures import ClosureType
from course_lib.support.compiling.checked.moves import packed
from course_lib.support.compiling.checked.pipeline import address_of, entry_point, while_compiling
from course_lib.support.compiling.checked.replacements import folded
from course_lib.support.compiling.checked.sequences import SCALARS
from course_lib.support.compiling.checked.values import Program, as_kind
from course_lib.support.compiling.checked.wrappers import Intrinsic, refuse, types_within
from course_lib.support.compiling.functions import when_compiled
from course_lib.support.compiling.refusals import CannotCompile, place_of


@dataclass(eq=False)
class MachineCode:
    """The code for all functions that differ only in their data. Its last argument is that data."""

    kind: ClosureType
    form: CompileResult
    hold: CompileResult | None

    def __post_init__(self) -> None:
        self.address: int = address_of(self.form)

    def data_of(self, function: object) -> tuple[object, int]:
        """Return an object that keeps the function's data in memory, and the data's address."""
        return (
            self.hold.entry_point(as_kind(function, self.kind))
            if self.hold
            else (None, self.address)
        )


def machine_code(
    program: Program, kind: ClosureType, argument: types.Type, role: Role
) -> MachineCode:
    """Compile `evaluate(argument)`, `policy(argument, sample)` or `encode(argument)`."""

    def evaluation(argument: Any, data: int) -> float:
        return as_float(_loaded(kind, data)(argument))

    def policy(argument: Any, sample: float, data: int) -> int:
        return packed(_loaded(kind, data)(argument, sample))

    def encoding(argument: Any, address: int, size: int, data: int) -> int:
        """Write the inputs at this address, and return how many there are, or -1 if one is bad."""
        inputs = carray(_float_pointer(address), size)

        def write(count: int, value: Any) -> int:
            if not (0 <= count < size and abs(as_float(value)) <= MAX_INPUT):
                return -1
            inputs[count] = as_float(value)
            return count + 1

        return folded(_flat(_loaded(kind, data)(argument)), 0, write, None)

    def hold(closure: Any) -> Any:
        return _held(closure)

    def compile_all() -> MachineCode:
        forms: dict[Role, tuple[Callable[..., object], tuple[types.Type, ...]]] = {
            Role.EVALUATION: (evaluation, ()),
            Role.POLICY: (policy, (types.float64,)),
            Role.ENCODING: (encoding, (types.int64, types.int64)),
        }
        glue, more = forms[role]
        form = entry_point(program, glue, (argument, *more, types.int64))
        has_data = any(
            isinstance(k, (*SCALARS, types.Array, types.UnicodeType)) for k in types_within(kind)
        )
        return MachineCode(kind, form, entry_point(program, hold, (kind,)) if has_data else None)

    try:
        return while_compiling(kind.source.function.__name__, compile_all)
    except CannotCompile as refusal:
        raise refusal.at(place_of(kind.source.code)) from refusal.__cause__


@intrinsic
def as_float(_: object, value: types.Type) -> Intrinsic:
    """Return the result of a function as a float, or refuse one that is not a number."""
    if isinstance(value, types.IterableType | types.BaseTuple):
        refuse(
            "the function returns several values, where one number is needed. To find out whether "
            "a function of features compiles, use `lambda state: sum(features(state))`."
        )
    if not isinstance(getattr(value, "type", value), SCALARS):
        refuse("the function must return one number. Is a `return` missing?")
    return types.float64(types.float64), lambda context, code, signature, given: given[0]


def _flat(values: Any) -> Any:
    """Return an array as one row, and any other values unchanged. Only compiled code calls this."""
    raise NotImplementedError


@when_compiled(_flat)
def _compiled_flat(values: types.Type) -> Callable[[Any], Any]:
    is_table = isinstance(values, types.Array) and values.ndim > 1
    return (lambda values: values.flatten()) if is_table else lambda values: values


@intrinsic
def _float_pointer(_: object, address: types.Integer) -> Intrinsic:
    def generate(context: BaseContext, code: ir.IRBuilder, _: object, given: Any) -> ir.Value:
        return code.inttoptr(given[0], ir.FloatType().as_pointer())

    return types.CPointer(types.float32)(address), generate


@intrinsic
def _held(_: object, value: types.Type) -> Intrinsic:
    """Copy a value into new memory. Return the owner of that memory, and its address."""
    result = types.Tuple([types.MemInfoPointer(types.voidptr), types.int64])

    def generate(context: BaseContext, code: ir.IRBuilder, _: object, given: Any) -> ir.Value:
        kind = types.List(value)
        holder = ListInstance(context, code, kind, context.build_list(code, kind, given))
        address = code.ptrtoint(holder.data, ir.IntType(64))
        return context.make_tuple(code, result, [holder.meminfo, address])

    return result(value), generate


@intrinsic
def _loaded(_: object, kind: types.TypeRef, address: types.Integer) -> Intrinsic:
    """Return the value that `_held` put at this address."""

    def generate(context: BaseContext, code: ir.IRBuilder, _: object, given: Any) -> ir.Value:
        model = context.data_model_manager[kind.instance_type]
        pointer = code.inttoptr(given[1], model.get_data_type().as_pointer())
        value = model.load_from_data_pointer(code, pointer)
        return impl_ret_borrowed(context, code, kind.instance_type, value)

    return kind.instance_type(kind, address), generate
