"""The exercise on Q-learning's loop.

Right answers use the random generator in many ways, so there is no one right table. The environment
records what the agent experienced, and the check works out the table from that.
"""

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Trial, exercise_for, forms
from course_lib.exercises.chance import plausible, require_repeatable
from course_lib.exercises.recorder import ACTIONS, STATES, Recorder, Step
from course_lib.exercises.trial import brief
from course_lib.exercises.verdict import Mistake
from course_lib.support.returns import finite_array
from course_lib.textbook import q_learning as textbook
from course_lib.textbook.q_learning import Array

ALPHA, GAMMA = 0.5, 0.9
WRONG_TABLES = {
    "truncated is terminal": "It treats a truncated step as terminated. The time limit is not "
    "part of the world, so give q_update only `terminated`.",
    "ignores terminated": "It adds the next state's value after a terminated step. Give "
    "`terminated` to q_update.",
    "stays in the first state": "It updates only the first state of each episode. End each step "
    "with state = next_state.",
    "looks at the same state": "It gives q_update the row of `state`, and not of `next_state`.",
    "swaps the rates": "It gives `gamma` to q_update in place of `alpha`. Check their order.",
    "adds the new value": "It adds q_update's result to the table. That result is the new value, "
    "so store it with =.",
    "forgets each episode": "It makes a new table for each episode. Make it once, before the loop.",
    "skips the last step": "It does not learn from the last step of an episode. Update the table "
    "before you leave the loop.",
    "never stores": "The table is still all zeros. Store q_update's result in q[state, action].",
}


def _replay(episodes: list[list[Step]], mistake: str = "") -> tuple[Array, list[bool]]:
    """Return the table that these episodes give, and for each choice whether it was greedy.

    A choice between equal values is left out.
    """
    q, were_greedy = np.zeros((STATES, ACTIONS)), []
    rates = (GAMMA, ALPHA) if mistake == "swaps the rates" else (ALPHA, GAMMA)
    for steps in [] if mistake == "never stores" else episodes:
        q *= mistake != "forgets each episode"
        for step in steps[:-1] if mistake == "skips the last step" else steps:
            state = steps[0].state if mistake == "stays in the first state" else step.state
            if np.ptp(q[state]) > 1e-4:
                were_greedy.append(bool(step.action == q[state].argmax()))
            is_end = step.terminated and mistake != "ignores terminated"
            is_end |= step.truncated and mistake == "truncated is terminal"
            row = q[state if mistake == "looks at the same state" else step.next_state].copy()
            old = q[state, step.action]
            new = textbook.q_update(old, step.reward, row, is_end, *rates)
            q[state, step.action] = new + old * (mistake == "adds the new value")
    return q, were_greedy


def _listed(episodes: list[list[Step]]) -> str:
    lines = [
        f"state {s.state}, action {s.action}: reward {s.reward}, next state {s.next_state}"
        + ", terminated" * s.terminated
        + ", truncated" * s.truncated
        for steps in episodes
        for s in steps
    ]
    return "\n".join(lines if len(lines) <= 12 else [*lines[:12], "..."])


def _run(trial: Trial, episodes: int, epsilon: float, rng: Generator) -> tuple[Array, Recorder]:
    """Return the answer's table and its environment, after checking its episodes and rewards."""
    env = Recorder(int(rng.integers(2**32)))
    result = trial(env=env, episodes=episodes, alpha=ALPHA, gamma=GAMMA, epsilon=epsilon, rng=rng)
    played = [steps for steps in env.episodes if steps]
    if not (isinstance(result, tuple | list) and len(result) == 2):
        raise trial.mistake("not a pair", "Return the table and the rewards: `return q, rewards`.")
    if len(played) != episodes or not (played[-1][-1].terminated or played[-1][-1].truncated):
        raise trial.mistake(
            "wrong number of episodes",
            f"It should play {episodes} episode{'s' * (episodes > 1)} to the end.",
            steps=_listed(played) or "none",
        )
    if (q := finite_array(result[0], (STATES, ACTIONS))) is None:
        message = f"The table comes first, and must have the shape {STATES, ACTIONS}."
        raise trial.mistake("wrong shape", f"{message} It has a row for each state.")
    totals = env.totals()
    if (rewards := finite_array(result[1], (episodes,))) is None or not np.allclose(
        rewards, totals
    ):
        raise trial.mistake(
            "wrong rewards",
            "The second result must hold one number for each episode: the plain sum of its "
            "rewards, with no discount.",
            steps=_listed(played),
            got=brief(result[1]),
            expected=brief(totals),
        )
    return q, env


@exercise_for(
    textbook.q_learning,
    "Make the table once. Then, for each episode, call `state, _ = env.reset()` and loop "
    "`while not (terminated or truncated)`. Set both to False first.",
    "Each step chooses an action from q[state], calls env.step, and stores q_update's result in "
    "q[state, action]. The next values are q[next_state].",
    "End each step by adding the reward to the episode's total, and with state = next_state.",
    gives=forms.TupleOf(forms.floats, forms.floats),
)
def ex5(trial: Trial, rng: Generator) -> str:
    trial.supply(epsilon_greedy=textbook.epsilon_greedy, q_update=textbook.q_update)
    for episodes, epsilon in ((1, 0.5), (2, 0.5), (3, 0.5), (6, 0.5), (40, 0.0), (300, 0.3)):
        q, env = _run(trial, episodes, epsilon, rng)
        expected, were_greedy = _replay(env.episodes)
        if not np.allclose(q, expected, atol=1e-5):
            shown = {"steps": _listed(env.episodes), "got": brief(q), "expected": brief(expected)}
            failure = trial.mistake(
                "wrong table", "These steps should give another table.", **shown
            )
            q, env = _run(trial, 12, 0.5, rng)  # A longer run tells the mistakes apart.
            for name, message in WRONG_TABLES.items():
                if np.allclose(q, _replay(env.episodes, name)[0]):
                    raise Mistake(name, message, failure.evidence)
            raise failure
        if not plausible(sum(were_greedy), len(were_greedy), 1 - epsilon / ACTIONS):
            raise trial.mistake(
                "not ε-greedy",
                "Choose each action with epsilon_greedy(q[state], epsilon, rng).",
                got=f"the best action in {np.mean(were_greedy):.0%} of its steps",
                expected=f"about {1 - epsilon / ACTIONS:.0%}",
            )
    require_repeatable(lambda own: _run(trial, 2, 0.5, own)[0])
    return "It learns from every step, and does not treat a time limit as an exit."
