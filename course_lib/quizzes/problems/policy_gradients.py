"""A problem on policy gradients."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from course_lib.quizzes.arithmetic import Exact, listed, shown, term
from course_lib.quizzes.content import Part, Problem, Table
from course_lib.quizzes.kinds import kind, require

HALF, CLIP = Fraction(1, 2), Fraction(1, 5)


@kind(lesson=24, title="Advantages and the clip")
def clipped_advantages(rng: Random) -> Problem:
    rewards, values = [rng.randint(-4, 8) for _ in "ab"], [2 * rng.randint(-3, 6) for _ in "ab"]
    ratios = [Fraction(rng.choice((5, 7, 9, 11, 13, 15)), 10) for _ in "ab"]
    errors = [rewards[0] + HALF * values[1] - values[0], Fraction(rewards[1] - values[1])]
    advantages = [errors[0] + HALF * HALF * errors[1], errors[1]]
    require(all(advantages))
    pairs = list(zip(ratios, advantages, strict=True))
    are_clipped = [r > 1 + CLIP if a > 0 else r < 1 - CLIP for r, a in pairs]
    require(sum(are_clipped) == 1)
    weights = [0 if clipped else r * a for clipped, (r, a) in zip(are_clipped, pairs, strict=True)]
    flat, other = are_clipped.index(True), are_clipped.index(False)
    rows: dict[str, Sequence[Exact]] = {"Value": values, "Reward": rewards, "Ratio": ratios}
    return Problem(
        given=[
            f"An episode terminates after two steps. Here γ = {shown(HALF)}, λ = {shown(HALF)}, "
            f"and PPO's clip is ε = {shown(CLIP)}. A step's value is the critic's, for the state "
            "in which the action was taken. Its ratio is that action's new probability divided by "
            "its old one.",
            Table(["Step", "1", "2"], [[name, *map(shown, row)] for name, row in rows.items()]),
        ],
        parts=[
            Part("Give the two TD errors.", listed(errors)),
            Part("Give the two generalised advantage estimates.", listed(advantages)),
            Part("Give each step's weight in the gradient of PPO's objective.", listed(weights)),
        ],
        working=[
            f"(a) The first is {shown(rewards[0])} + {shown(HALF)} × {term(values[1])} − "
            f"{term(values[0])} = {shown(errors[0])}. A terminal state has the value 0, so the "
            f"second is {shown(rewards[1])} − {term(values[1])} = {shown(errors[1])}.",
            f"(b) The last advantage is its TD error. The first is {shown(errors[0])} + γλ × "
            f"{term(errors[1])} = {shown(advantages[0])}.",
            f"(c) At step {flat + 1}, the ratio has moved more than ε in the direction of the "
            f"advantage, so the weight is 0. At step {other + 1} it has not, so the weight is "
            f"{shown(ratios[other])} × {term(advantages[other])} = {shown(weights[other])}.",
        ],
    )
