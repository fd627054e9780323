"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.evolution.cross_entropy import pick_elites, refit, sample

__all__ = ["margin", "pick_elites", "refit", "retest", "sample"]


def margin(lines: Any) -> float:
    return float(2 * pd.Series(lines).sem())


def retest(scores: Any, replay: Any, finalists: int) -> int:
    return max(np.argsort(scores)[::-1][:finalists].tolist(), key=replay)
