"""A problem on deep Q-learning."""

from fractions import Fraction
from random import Random

from course_lib.quizzes.arithmetic import listed, only_best, shown, term
from course_lib.quizzes.content import Part, Problem, Table
from course_lib.quizzes.kinds import kind, require


@kind(lesson=23, title="DQN's targets")
def dqn_targets(rng: Random) -> Problem:
    online, frozen = (rng.sample(range(-5, 16), 3) for _ in range(2))
    reward, estimate, gamma = (
        rng.randint(-5, 5),
        rng.randint(-9, 9),
        Fraction(rng.choice((5, 9)), 10),
    )
    chosen = only_best(online)
    require(chosen != only_best(frozen))
    plain, double = reward + gamma * max(frozen), reward + gamma * frozen[chosen]
    return Problem(
        given=[
            f"A transition has the reward r = {shown(reward)}, and the learning network gives its "
            f"action the value Q = {shown(estimate)}. The discount factor is γ = {shown(gamma)}. "
            "A time limit ended the episode at this step, but the next state is not terminal. "
            "These are the values of the three actions in that state.",
            Table(
                ["Action", "1", "2", "3"],
                [["Learning", *map(shown, online)], ["Target", *map(shown, frozen)]],
            ),
        ],
        parts=[
            Part("Give DQN's TD target y.", shown(plain)),
            Part("Give the slope of (Q − y)^{2} as Q changes.", shown(2 * (estimate - plain))),
            Part("Give the TD target of double Q-learning.", shown(double)),
        ],
        working=[
            "(a) A time limit is not a terminal state, so the next value counts. The target "
            f"network's values are {listed(frozen)}, so y = {shown(reward)} + {shown(gamma)} × "
            f"{term(max(frozen))} = {shown(plain)}.",
            f"(b) The target counts as a constant, so the slope is 2 × ({shown(estimate)} − "
            f"{term(plain)}) = {shown(2 * (estimate - plain))}.",
            f"(c) The learning network chooses action {chosen + 1}, and the target network values "
            f"it: {shown(reward)} + {shown(gamma)} × {term(frozen[chosen])} = {shown(double)}.",
        ],
    )
