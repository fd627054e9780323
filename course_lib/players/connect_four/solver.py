"""Connect Four, solved exactly: alpha-beta, specialised as Pascal Pons's tutorial describes.

It never plays into an immediate loss, tries first the moves that make most threats, and asks only
"is the score above this?", closing in on the answer.
"""

from functools import cache, partial
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from course_lib.games.connect_four import BOTTOM, CENTRE_FIRST, FULL, STEPS, ConnectFour, has_four
from course_lib.search.speeds import twin
from course_lib.support.bits import bit_count
from course_lib.support.compiling import inlined
from course_lib.support.stopping import run_until

SLOTS = 8_388_593  # a prime; 67 MB, taken as it is used
LATE, LATE_SLOTS = 24, 65_521  # plies, and another prime
BIAS = 32  # added to a score, so that it fits in six bits
ODD_ROWS = 0b010101 * BOTTOM  # counting from 1 at the bottom

Ints = NDArray[np.int64]


def solve(state: ConnectFour) -> int:
    """With best play: 0 for a draw, or 22 - k if the player to move wins with their k-th disc.

    A loss is minus the opponent's score. It can take minutes on a nearly empty board.
    """
    if not isinstance(state, ConnectFour):
        raise ValueError('solve takes a position, such as ConnectFour.parse("4453").')
    mine, taken, plies = state.mine, state.mine | state.theirs, state.plies()
    if state.is_over():
        return state.outcome() * (22 - (plies + 1) // 2)
    if threats(mine, taken) & taken + BOTTOM:
        return (43 - plies) // 2
    (search, table), stopped = _machinery(), np.zeros(1, np.int64)
    task = partial(_close_in, partial(search, mine, taken, table, stopped), plies)
    return run_until(task, lambda: stopped.fill(1))


def _close_in(bound: Any, plies: int) -> int:
    low, high = -((42 - plies) // 2), (41 - plies) // 2
    while low < high:
        # A guess far from 0 is about a quick win or loss, and is the cheapest kind to settle.
        middle = (low + high) // 2
        guess = min(middle, int(low / 2)) if middle <= 0 else max(middle, high // 2)
        if (found := bound(guess)) > guess:
            low = found
        else:
            high = found
    return low


@inlined
def threats(discs: int, taken: int) -> int:
    """The empty cells that would give these discs four in a row."""
    cells = 0
    for step in STEPS:
        before, after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
        cells |= before & (discs << 3 * step | discs >> step)
        cells |= after & (discs >> 3 * step | discs << step)
    return cells & FULL & ~taken


def score_bound(mine: int, taken: int, table: Ints, stopped: Ints, guess: int) -> int:
    """Above `guess` it means "at least this", and otherwise "at most". There is no win at once."""
    plies, danger = bit_count(taken), threats(mine ^ taken, taken)
    playable = taken + BOTTOM & FULL
    forced = playable & danger
    safe = (forced or playable) & ~(danger >> 1)
    if not safe or forced & forced - 1:
        return -((42 - plies) // 2)
    if plies >= 40:
        return 0

    # If every column has an even number of gaps, the other side can answer on top of every move.
    if guess >= -1 and not playable & ~ODD_ROWS and not has_four(mine | ODD_ROWS & ~taken):
        high = -1 if has_four(mine ^ taken | FULL & ~ODD_ROWS & ~taken) else 0
        if high <= guess:
            return high

    key = mine + taken  # which no other position has
    low, high, entry = -((40 - plies) // 2), (41 - plies) // 2, table[_slot(key, plies)]
    if entry >> 12 == key + 1:
        low, high = (entry >> 6 & 63) - BIAS, (entry & 63) - BIAS
    if low > guess:
        return low
    if high <= guess:
        return high

    for column in range(7):  # a move that the table already knows is good enough saves a search
        disc = safe & 63 << 7 * column
        child = (mine ^ taken) + (taken | disc)
        entry = table[_slot(child, plies + 1)] if disc else 0
        if entry >> 12 == child + 1 and BIAS - (entry & 63) > guess:
            return BIAS - (entry & 63)

    best, columns = -BIAS, _by_threats(mine, taken, safe)
    while columns and best <= guess:
        disc = safe & 63 << 7 * CENTRE_FIRST[6 - (columns & 7)]
        best = max(best, -score_bound(mine ^ taken, taken | disc, table, stopped, -guess - 1))
        if stopped[0]:
            return guess  # and store nothing, since the table outlives this search
        columns >>= 8
    low, high = (best, high) if best > guess else (low, best)
    table[_slot(key, plies)] = key + 1 << 12 | low + BIAS << 6 | high + BIAS
    return best


@inlined
def _slot(key: int, plies: int) -> int:
    """Late positions are many, and cheap to redo. Their corner stays in the CPU's cache."""
    return key % LATE_SLOTS if plies >= LATE else LATE_SLOTS + key % SLOTS


@inlined
def _by_threats(mine: int, taken: int, safe: int) -> int:
    """A byte for each safe move, the most threatening lowest: a sorted list with no array."""
    columns = 0
    for rank in range(7):
        disc = safe & 63 << 7 * CENTRE_FIRST[rank]
        if disc:
            made = bit_count(threats(mine | disc, taken | disc))
            item, shift = min(made + 1, 31) << 3 | 6 - rank, 0
            while columns >> shift & 255 > item:
                shift += 8
            columns = columns & (1 << shift) - 1 | item << shift | columns >> shift << shift + 8
    return columns


@cache
def _machinery() -> tuple[Any, Ints]:
    """What the table says is true of a position for ever, so every call shares it."""
    whole, array = numba.int64, numba.int64[::1]
    table = np.zeros(LATE_SLOTS + SLOTS, np.int64)
    return twin(score_bound, (whole, whole, array, array, whole)), table
