"""A learner's compiled function, as the library's compiled code holds it: by its address.

So a search is not compiled again for each function, or for each set of weights.
"""

from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from course_lib.support.compiling.functions import when_compiled
from course_lib.support.compiling.instructions import call_address

MAX_INPUT = 1e6  # the largest size of a number in an encoding
BAD_ENCODING = "An encoding must return the same count of finite numbers for every position."


class EvaluationCallback(NamedTuple):
    address: int
    data: int  # the address of the values that it has captured

    def __call__(self, state: Any) -> float:
        return call_address(self.address, types.float64, (own_position(state), self.data))


class PolicyCallback(NamedTuple):
    address: int
    data: int

    def __call__(self, state: Any, sample: float) -> int:
        return call_address(self.address, types.int64, (own_position(state), sample, self.data))


class EncodingCallback(NamedTuple):
    address: int
    data: int

    def __call__(self, state: Any, inputs: NDArray[np.float32]) -> None:
        arguments = own_position(state), np.int64(inputs.ctypes.data), len(inputs), self.data
        if call_address(self.address, types.int64, arguments) != len(inputs):
            raise ValueError(BAD_ENCODING)


class Role(Enum):
    """What a function of a position is for. The value is the class of its callback."""

    EVALUATION = EvaluationCallback  # It returns a number.
    POLICY = PolicyCallback  # It also takes a uniform sample, and returns a move.
    ENCODING = EncodingCallback  # It returns a network's inputs.


def own_position(state: Any) -> Any:
    """Return the learner's position, if `state` is an adapter around one, and otherwise `state`."""
    return state


@when_compiled(own_position)
def _own_position(state: types.Type) -> Any:
    if hasattr(getattr(state, "instance_class", None), "is_adapter"):
        return lambda state: state.position
    return lambda state: state
