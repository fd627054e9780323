"""A problem on AlphaZero."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from course_lib.quizzes.arithmetic import Exact, listed, only_best, shown, tenths, term
from course_lib.quizzes.content import Formula, Part, Problem, Table
from course_lib.quizzes.kinds import kind, require

ROOT, EXPLORATION = 3, 2  # The parent has ROOT squared visits.


@kind(lesson=25, title="A PUCT selection")
def puct_selection(rng: Random) -> Problem:
    visits = rng.sample(rng.choice([(5, 3, 0), (4, 3, 1), (7, 1, 0), (5, 2, 1)]), 3)
    first, second = sorted(rng.sample(range(1, 10), 2))
    priors = [Fraction(n, 10) for n in (first, second - first, 10 - second)]
    means = [tenths(rng) if n else Fraction(0) for n in visits]
    bonuses = [EXPLORATION * p * ROOT / (1 + n) for p, n in zip(priors, visits, strict=True)]
    scores = [mean + bonus for mean, bonus in zip(means, bonuses, strict=True)]
    best, shares = "ABC"[only_best(scores)], [Fraction(n, sum(visits)) for n in visits]
    require(only_best(scores) != only_best(visits))
    rows: dict[str, Sequence[Exact]] = {"P": priors, "N": visits, "Q": means}
    return Problem(
        given=[
            f"The root of a search has {ROOT**2} visits, of which the first expanded it. Each move "
            "has a prior P, a number of visits N, and a mean value Q for the player at the root. "
            f"The exploration constant is c = {EXPLORATION}.",
            Table(["Move", *"ABC"], [[name, *map(shown, row)] for name, row in rows.items()]),
        ],
        parts=[
            Part("Give the PUCT scores of A, B, C.", listed(scores)),
            Part("Which move does the next simulation take?", best),
            Part("Give the policy target for A, B, C, if the search stopped now.", listed(shares)),
        ],
        working=[
            f"(a) A score is Q + c × P × √{ROOT**2} / (1 + N).",
            *(
                Formula(
                    f"{name}: {term(q)} + {EXPLORATION} × {shown(p)} × {ROOT} / {1 + n} = "
                    f"{shown(score)}"
                )
                for name, q, p, n, score in zip("ABC", means, priors, visits, scores, strict=True)
            ),
            f"(b) {best} has the highest score.",
            f"(c) Divide each N by their sum, {sum(visits)}, to get {listed(shares)}.",
        ],
    )
