"""A fast forward pass of a ReLU network for one input, which skips every activation that is 0.

Most cells of a board are empty, and most ReLU units of a trained network give 0. So this is faster
than a matrix product over a whole batch, and a search need not collect positions into batches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.learning.network import Network, tables
from course_lib.support.bits import lowest_bit, signed
from course_lib.support.compiling import compiled_no_refcount
from course_lib.support.compiling.vectors import (
    LANES,
    Floats,
    Halves,
    halved,
    nonzero_bits,
    weighted_sums,
)

CACHE_LINE = 64  # bytes


class PackedNetwork(NamedTuple):
    """A network whose layers are padded with zeros to whole blocks of 64 units."""

    weights: Halves  # for each block of units in turn, a row of 64 weights for each input
    biases: Floats
    widths: NDArray[np.int64]  # of the padded layers, beginning with the inputs


class Activations(NamedTuple):
    """The memory in which one thread runs a network. The inputs come first in `values`."""

    values: Floats
    active: NDArray[np.int64]  # the units of a layer that are not 0


def packed(network: Network) -> PackedNetwork:
    widths = -(-np.array(network.sizes, np.int64) // LANES) * LANES
    blocks, biases = [], [np.zeros(widths[0], np.float32)]
    for layer, table in enumerate(tables(network.genome, network.sizes)):
        padded = np.zeros((widths[layer], widths[layer + 1]), np.float32)
        padded[: len(table) - 1, : table.shape[1]] = table[:-1]
        blocks += np.hsplit(padded, widths[layer + 1] // LANES)
        biases.append(np.pad(table[-1], (0, widths[layer + 1] - table.shape[1])))
    halves = halved(np.concatenate(blocks))
    weights = _aligned_zeros(halves.size).view(np.uint32).reshape(halves.shape)
    weights[:] = halves
    return PackedNetwork(weights, np.concatenate(biases), widths)


def new_activations(network: PackedNetwork) -> Activations:
    widths = network.widths
    return Activations(_aligned_zeros(int(widths.sum())), np.empty(widths.max(), np.int64))


@compiled_no_refcount
def forward(network: PackedNetwork, activations: Activations) -> int:
    """Compute every layer from the inputs, and return the index of the first output."""
    (weights, biases, widths), (values, active) = network, activations
    row = start = 0
    for layer in range(1, len(widths)):
        inputs, count = values[start : start + widths[layer - 1]], 0
        for block in range(0, len(inputs), LANES):
            bits = nonzero_bits(inputs[block:])
            while bits:
                active[count], count = block + lowest_bit(bits), count + 1
                bits = signed(bits & bits - 1)
        start += len(inputs)
        lowest = np.float32(0 if layer < len(widths) - 1 else -np.inf)
        for block in range(start, start + widths[layer], LANES):
            table, outputs = weights[row:], values[block:]
            weighted_sums(table, active[:count], inputs, biases[block:], lowest, outputs)
            row += len(inputs)
    return start


def _aligned_zeros(count: int) -> Floats:
    """Return an array that begins at a cache line, since a load that crosses two is slower."""
    memory = np.zeros(count + CACHE_LINE, np.float32)
    first = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[first : first + count]
