"""The checks of `best_captures` and `quiesce`."""

import itertools
import math
from typing import Any

from numpy.random import Generator

from course_lib.exercises.evaluation_functions import stand_ins
from course_lib.exercises.results import diagnose, one_number
from course_lib.exercises.searching import require_brackets, wandered
from course_lib.exercises.trial import Trial, brief
from course_lib.exercises.verdict import Mistake, reworded
from course_lib.games import Chess, Counted
from course_lib.games.chess import KING, NAMES, san
from course_lib.players.chess import VALUES

CHOICES = (
    "4k3/8/8/1p1q4/2P5/8/8/3RK3 w",
    "4k3/8/8/2r1b3/1P6/3N4/8/1K2R3 w",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b",
    "3qk3/8/5n2/3R4/8/8/8/4K3 b",
    "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
)
EXCHANGES = (
    "4k3/8/8/8/8/8/4P3/4K3 w",  # nothing to take
    "4k3/8/8/3n4/4P3/8/7P/4K3 w",  # a free knight
    "4k3/8/2p5/3p4/8/8/8/3QK3 w",  # a guarded pawn
    "4k3/8/2p5/3r4/8/8/7P/3RK3 w",  # an even swap
    "3rk3/8/8/3p4/8/8/3R3P/3RK3 w",
    "3rk3/3r4/8/3p4/8/8/3R3P/3RK3 w",
    "r5k1/5ppp/8/8/8/8/8/R3K3 w",  # a capture that mates
    "2r1k3/8/5n2/1p1q4/2P1P3/2N5/8/3RK3 w",
    "r1bqk2r/ppp2ppp/2n2n2/3pp3/1b1PP3/2N2N2/PPP2PPP/R1BQKB1R w",
)
MOST_NODES = 400  # in a generated case
NOTHING = "It returned nothing. Is `return` missing? A list's .sort() gives None: use sorted(...)."
STAND = "Nobody has to capture. Start `best` at evaluate(state), which is standing pat."


def judge_best_captures(trial: Trial, rng: Generator) -> str:
    games = [wandered(Chess(), plies, rng) for plies in (0, 20, 31, 40, 55)]
    for state in [*map(Chess.parse, CHOICES), *games]:
        with reworded("returned nothing", NOTHING):
            result, right = trial(state=state), stand_ins.best_captures(state)
        got = list(result) if hasattr(result, "__iter__") else [result]
        if not all(move in state.moves() for move in got):
            raise trial.mistake("not moves", "It should return a list of moves from state.moves().")
        lines = {"got": _described(state, got), "expected": _described(state, right)}
        if not all(map(state.victim, got)):
            message = "Leave out the moves that take nothing. Their victim is 0."
            raise trial.mistake("quiet moves", message, **lines)
        if sorted(got) != sorted(right):
            raise trial.mistake("not all captures", "List every capture, once.", **lines)
        for a, b in itertools.combinations(got, 2):
            if VALUES[state.victim(a)] < VALUES[state.victim(b)]:
                message = "Sort by the victim alone first, from the biggest. Low keys come first."
                raise trial.mistake("small victim first", message, **lines)
            first, second = state.attacker(a), state.attacker(b)
            is_tie = state.victim(a) == state.victim(b) and KING not in (first, second)
            if is_tie and VALUES[first] > VALUES[second]:
                message = "Of two ways to take the same kind, the smaller attacker goes first."
                raise trial.mistake("big attacker first", message, **lines)
    return "Big victims come first, and then small attackers."


def _described(state: Chess, moves: list[int]) -> str:
    takes = (
        f"{san(state, int(m))} ({NAMES[state.attacker(m)]} takes {NAMES[state.victim(m)]})"
        for m in moves[:8]
    )
    return "\n".join(takes) or "[]"


def material(state: Any) -> float:
    return int(stand_ins.material(state.grid(), VALUES))


class _CapturesOnly:
    """A position that ends a search which would otherwise run on for ever."""

    def __init__(self, state: Any) -> None:
        self._state = state

    def play(self, move: int) -> "_CapturesOnly":
        if not self._state.victim(move):
            message = "It played a move that takes nothing. Loop over best_captures(state)."
            raise Mistake("quiet moves", message)
        return _CapturesOnly(self._state.play(move))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._state, name)

    def __str__(self) -> str:
        return str(self._state)


def judge_quiesce(trial: Trial, rng: Generator) -> str:
    require_brackets(trial)
    trial.supply(best_captures=stand_ins.best_captures)
    trial.drawn["state"] = str
    states = [*map(Chess.parse, EXCHANGES), *(wandered(Chess(), n, rng) for n in (9, 14, 90, 121))]
    for number, state in enumerate(states):
        theirs, ours = Counted(state), Counted(state)
        right = stand_ins.quiesce(ours, -math.inf, math.inf, material)
        if number >= len(EXCHANGES) and ours.nodes > MOST_NODES:
            continue
        window = {"alpha": -math.inf, "beta": math.inf}
        got = trial(state=_CapturesOnly(theirs), **window, evaluate=trial.excused(material))
        if isinstance(got, float) and math.isinf(got):
            raise trial.mistake("no standing pat", STAND, expected=brief(right))
        if one_number(trial, got) != right:
            raise trial.mistake(*_why_wrong(state, got, right), expected=brief(right))
        if theirs.nodes > ours.nodes:
            message = (
                "The value is right, but it could prune more. Standing pat counts too: raise alpha "
                "to it, and if alpha >= beta, try no capture. Do the same after each capture, and "
                "take them in the order of best_captures(state)."
            )
            counts = f"{theirs.nodes} nodes, where {ours.nodes} are enough"
            raise trial.mistake("prunes too little", message, visited=counts)
    return "It plays each exchange out, stands pat when that is better, and prunes."


def _why_wrong(state: Chess, got: float, right: float) -> tuple[str, str]:
    if abs(right) == stand_ins.MATE:
        return "misses mate", "A capture mates here. If the game is over, return outcome * MATE."
    suspects = [
        (_forced(state), "no standing pat", STAND),
        (
            _forced(state, 1),
            "one capture only",
            "It misses the reply to a capture. Call quiesce again, with (-beta, -alpha).",
        ),
    ]
    sign = (
        "A capture is worth -quiesce(state.play(move), -beta, -alpha, evaluate). Check the signs."
    )
    if got == material(state) < right:  # a lost minus sign gives this too
        return "never captures", f"A capture does better than standing pat here. {sign}"
    return diagnose(got, suspects, sign)


def _forced(state: Chess, depth: int = 3) -> float:
    """The value if each side takes whenever it can, for so many plies."""
    moves = stand_ins.best_captures(state) if depth else []
    return max((-_forced(state.play(move), depth - 1) for move in moves), default=material(state))
