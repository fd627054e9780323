"""Bradley-Terry ratings on the Elo scale, and intervals for them and for a share of wins."""

from typing import Any

import numpy as np
import pandas as pd

ELO = 400 / np.log(10)  # points for each unit of log-odds
PRIOR = 1000.0  # the spread of ratings that we expect, which keeps an unbeaten player's finite
Z = 1.96  # standard errors, for 95%


def wilson(points: float, games: int) -> tuple[float, float]:
    """A 95% interval for the share of the points. It stays honest at 0% and at 100%."""
    if not 0 <= points <= games or games < 1:
        raise ValueError(f"Give the points won, and the games played, not {points} and {games}.")
    share, padded = points / games, games + Z**2
    centre = (points + Z**2 / 2) / padded
    margin = Z * np.sqrt(games * share * (1 - share) + Z**2 / 4) / padded
    return float(max(centre - margin, 0)), float(min(centre + margin, 1))


def points_table(games: pd.DataFrame) -> pd.DataFrame:
    """The points that each row took from each column. `score` is the first player's."""
    if not {"first", "second", "score"} <= set(games) or not games["score"].between(0, 1).all():
        raise ValueError("Give a table with the columns first, second, and a score from 0 to 1.")
    (first, second), names = _numbered(games)
    points = np.zeros((len(names), len(names)))
    np.add.at(points, (first, second), games["score"])
    np.add.at(points, (second, first), 1 - games["score"])
    return pd.DataFrame(points, names, names)


def ratings(games: pd.DataFrame) -> pd.DataFrame:
    """Each player's `rating`, with a mean of 0, and its 95% interval from `low` to `high`."""
    table = points_table(games)
    points, count = table.to_numpy(), len(table)
    played, strengths, firmness = points + points.T, np.zeros(count), (ELO / PRIOR) ** 2
    for _ in range(200):  # Newton's method, with steps short enough never to overshoot far
        chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
        slope = (points - played * chances).sum(axis=1) - firmness * strengths
        weights = played * chances * (1 - chances)
        information = np.diag(weights.sum(axis=1) + firmness) - weights
        step = np.linalg.solve(information, slope)
        strengths += step / max(1, abs(step).max())
        if abs(step).max() < 1e-9:
            break
    centring = np.eye(count) - 1 / count  # only differences are known, so measure from the mean
    rating = ELO * centring @ strengths
    margin = Z * ELO * np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    columns = {"rating": rating, "low": rating - margin, "high": rating + margin}
    columns |= {"points": points.sum(axis=1), "games": played.sum(axis=1).round().astype(int)}
    return pd.DataFrame(columns, table.index).sort_values("rating", ascending=False, kind="stable")


def _numbered(games: pd.DataFrame) -> tuple[Any, Any]:
    if len(games) == 0:
        raise ValueError("There are no games to rate.")
    numbers, names = pd.factorize(pd.concat([games["first"], games["second"]]))
    return numbers.reshape(2, -1), pd.Index(names, name="player")
