"""What a battle is worth to its first bot. Each takes one Result, or a Result of arrays."""

from typing import Any

import numpy as np

from course_lib.games.battle import Result


def classic_score(result: Result) -> Any:
    """20 a hit. A loss adds 1 a second; a win adds 100, 10 a life left and 1 a second left."""
    won = (result.outcome > 0) * (100 + 10 * result.lives + result.seconds_left)
    return 20 * result.hits + (result.outcome < 0) * result.seconds + won


def margin(result: Result) -> Any:
    """Hits, lives kept and a win. Hits count double, or else hiding would pay too well."""
    return np.asarray(2.0 * result.hits + result.lives + 5 * (result.outcome > 0))[()]
