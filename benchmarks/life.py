"""Life, beside SciPy and the quickest NumPy versions that we could write."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.signal import convolve2d

from benchmarks.measuring import (
    Row,
    in_turns,
    versus,
)
from course_lib.games.life import run, soup

SIDE = 512
KERNEL = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def with_scipy(grid: Any, generations: int) -> Any:
    for _ in range(generations):
        counts = convolve2d(grid, KERNEL, mode="same")
        grid = ((counts | grid) == 3).view(np.uint8)
    return grid


def with_bytes(grid: Any, generations: int) -> Any:
    """A byte a cell, in one flat array, with sums shared and no array made in the loop."""
    width = SIDE + 2
    board = np.pad(grid, ((2, 2), (1, 1)))
    flat, cells = board.ravel(), board.ravel()[width + 1 : -width - 1]
    threes, counts = np.empty(flat.size - 2 * width, np.uint8), np.empty_like(cells)
    for _ in range(generations):
        np.add(flat[: -2 * width], flat[2 * width :], out=threes)
        np.add(threes[1:-1], threes[:-2], out=counts)  # the cell itself is left out
        counts += threes[2:]
        counts += flat[width : -width - 2]
        counts += flat[width + 2 : -width]
        counts |= cells
        np.equal(counts, 3, out=cells.view(bool))
        board[:, 0] = board[:, -1] = board[1] = board[-2] = 0
    return board[2:-2, 1:-1]


def with_bits(grid: Any, generations: int) -> Any:
    """64 cells a word, added with adders: our own method, in NumPy, for Life's rule alone."""
    words = np.packbits(grid.reshape(64, -1, SIDE), axis=0, bitorder="little")
    words = np.ascontiguousarray(words.transpose(1, 2, 0)).view(np.uint64)[..., 0]
    board, width = np.pad(words, 1), SIDE + 2
    flat = board.ravel()
    for _ in range(generations):
        board[0], board[-1] = board[-2] << 1, board[1] >> 1
        above, cells, below = flat[: -2 * width], flat[width:-width], flat[2 * width :]
        pair_1, pair_2 = above ^ below, above & below
        ones, twos = pair_1 ^ cells, pair_2 | pair_1 & cells
        odd_1, odd_2 = ones[:-2] ^ ones[2:], twos[:-2] ^ twos[2:]
        carry = ones[:-2] & ones[2:] | odd_1 & pair_1[1:-1]
        inner = pair_2[1:-1] ^ carry
        one_two = (odd_2 ^ inner) & ~(twos[:-2] & twos[2:] | pair_2[1:-1] & carry)
        cells[1:-1] = one_two & (odd_1 ^ pair_1[1:-1] | cells[1:-1])
        board[:, 0] = board[:, -1] = 0
    packed = board[1:-1, 1:-1, None].copy().view(np.uint8).transpose(2, 0, 1)
    return np.unpackbits(packed, axis=0, bitorder="little").reshape(SIDE, SIDE)


def life() -> Iterator[Row]:
    """A 512 × 512 soup with dead edges, on one core, after a check that all four agree. They take
    turns. The median of seven rounds.
    """
    start = soup(SIDE)
    versions = {  # with the generations in a round, and how many times as fast ours must be
        "ours": (run, 5000, 1),
        "NumPy, 64 cells a word, for Life's rule only": (with_bits, 5000, 5),
        "NumPy, a byte a cell": (with_bytes, 2000, 5),
        "SciPy's `convolve2d`": (with_scipy, 30, 100),
    }

    def generations(version: Callable[[Any, int], Any], count: int, _: int) -> int:
        version(start, count)
        return count

    assert all(np.array_equal(each[0](start, 20), run(start, 20)) for each in versions.values())
    rates = in_turns({name: partial(generations, *each) for name, each in versions.items()})
    fast = rates.pop("ours")
    for name, rate in rates.items():
        yield versus("Generations", fast, name, rate, versions[name][2])


BENCHMARKS = (life,)
