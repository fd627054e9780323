"""How often do the ratings' 95% intervals hold the truth, on simulated players?

python -m benchmarks.ratings
"""

import numpy as np

from tests.experiments.test_ratings import coverage

if __name__ == "__main__":
    for players, games, draws in ((30, 10, 0), (30, 10, 0.3), (8, 10, 0), (4, 40, 0)):
        share = coverage(players, games, draws, 6000, np.random.default_rng(1))
        print(f"{players} players, {games} games a pair, draws {draws}: {share:.1%}")
