import numpy as np
import pytest

from course_lib.learning import MLP
from course_lib.learning.sparse import forward, new_activations, packed


@pytest.mark.parametrize("sizes", [(1, 1), (64, 64, 64), (65, 3, 130, 7), (343, 256, 64, 9)])
@pytest.mark.parametrize("run", [forward, getattr(forward, "py_func", forward)])
def test_it_agrees_with_the_matrix_product_to_the_precision_of_bfloat16(sizes, run):
    rng, network = np.random.default_rng(0), MLP(sizes)
    for _, biases in network.layers:
        biases[:] = rng.normal(size=len(biases))
    fast = packed(network.as_network())
    memory = new_activations(fast)
    for density in (0, 0.1, 1, 0.5):  # The memory is used again, and must keep nothing.
        inputs = rng.normal(size=sizes[0]) * (rng.random(sizes[0]) < density)
        memory.values[: sizes[0]] = inputs
        outputs = memory.values[run(fast, memory) :][: sizes[-1]]
        assert outputs == pytest.approx(network([inputs])[0], abs=0.03)
