"""Play games against oneself, and record the targets from which the network learns."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.learning.policy_value import ILLEGAL, Examples
from course_lib.learning.sparse import PackedNetwork
from course_lib.players.alphazero.encoding import MAX_PLIES, Encoding
from course_lib.players.alphazero.guide import Session, action_of, in_session
from course_lib.search.puct import (
    MAX_MOVES,
    ROOT,
    TOO_MANY_MOVES,
    Guide,
    Tree,
    action_value,
    add_noise,
    clear,
    expand,
    grow,
    is_proven,
    search_policy,
)
from course_lib.search.states import is_chance
from course_lib.support.compiling import compiled_no_refcount, inlined
from course_lib.support.compiling.methods import call_with_two

STREAM_SPACING = 2**32 + 15  # between the random numbers of consecutive seeds
OTHER_RULES = (
    "A recorded game cannot be replayed. Have the rules changed? moves() must give the same moves "
    "in the same order every time, and play() must not use random numbers."
)

Doubles = NDArray[np.float64]


class Method(NamedTuple):
    simulations: int
    exploration: float
    noise: float  # the fraction of the root's priors that is replaced
    temperature: float
    opening: int  # A game begins with 0 to this many random plies.
    lam: float  # 1 makes the game's result the value target, and 0 the search's own value


class Games(NamedTuple):
    """Games in a compact form, one after another. `write_examples` replays them."""

    lengths: NDArray[np.int32]  # plies
    choices: NDArray[np.int32]  # for each ply, the index of its move in moves()
    values: NDArray[np.float32]  # for each ply, the value target, or NaN if it had no search
    policies: NDArray[np.float32]  # for each ply that had a search, a share for each move

    @property
    def positions(self) -> int:
        """Return the number of positions that have targets."""
        return int(np.count_nonzero(~np.isnan(self.values)))

    @classmethod
    def joined(cls, parts: Sequence["Games"]) -> "Games":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class _Notes(NamedTuple):
    """The working memory of one game. All but the last two arrays have an item for each ply."""

    choices: NDArray[np.int32]
    values: Doubles  # of the best move
    signs: Doubles  # 1 if the same player moves next, and otherwise -1
    played: Doubles  # the value of the move that was played, or NaN in a proven position
    policies: Doubles
    weights: Doubles  # for each move of one position


def play_games(
    encoding: Encoding,
    network: PackedNetwork,
    method: Method,
    seeds: Sequence[int],
    compiled: bool = True,
) -> Games:
    """Return one game for each seed."""

    def play(session: Session) -> Games:
        guide, games = session.guide(network), []
        run, notes = _prepared(session, encoding, method, guide)
        for seed in seeds:
            plies, shares, _ = run(guide, guide, seed)
            targets = (
                a.astype(np.float32) for a in (notes.values[:plies], notes.policies[:shares])
            )
            games.append(Games(np.array([plies], np.int32), notes.choices[:plies].copy(), *targets))
        return Games.joined(games)

    return in_session(play, encoding, encoding.start, compiled)


def duel(
    encoding: Encoding, networks: Sequence[PackedNetwork], method: Method, seeds: Sequence[int]
) -> float:
    """Return the first network's share of the points. Each seed is played from both sides."""

    def play(session: Session) -> float:
        mine, theirs = map(session.guide, networks)
        run, _ = _prepared(session, encoding, method, mine)
        lead = sum(run(mine, theirs, seed)[2] - run(theirs, mine, seed)[2] for seed in seeds)
        return 0.5 + lead / (4 * len(seeds))

    return in_session(play, encoding, encoding.start)


def _prepared(
    session: Session, encoding: Encoding, method: Method, guide: Guide
) -> tuple[Callable[[Guide, Guide, int], tuple[int, int, float]], _Notes]:
    """Return a function that plays a game between two guides from a seed, and the game's notes."""
    tree, shares = session.tree(method.simulations), MAX_PLIES * encoding.actions + MAX_MOVES
    choices, (values, signs, played) = np.empty(MAX_PLIES, np.int32), np.empty((3, MAX_PLIES))
    notes = _Notes(choices, values, signs, played, np.empty(shares), np.empty(MAX_MOVES))
    rng = Generator(bits := np.random.PCG64(0))
    run, origin = session.bind(_play_game, tree, guide, guide, method, rng, notes), bits.state

    def play(first: Guide, second: Guide, seed: int) -> tuple[int, int, float]:
        # Making a generator for each game would keep other threads waiting for the interpreter.
        bits.state = origin
        bits.advance(seed * STREAM_SPACING)
        return run(encoding.start, tree, first, second, method, rng, notes)

    return play, notes


def _play_game(
    state: Any,
    tree: Tree,
    mover: Guide,
    other: Guide,
    method: Method,
    rng: Generator,
    notes: _Notes,
) -> tuple[int, int, float]:
    """Play one game into `notes`.

    Return its number of plies, its number of policy shares, and the first mover's result.
    """
    nodes, weights, plies, shares, side = tree.nodes, notes.weights, 0, 0, 1.0
    opening = int(rng.random() * (method.opening + 1))
    while plies < MAX_PLIES and not state.is_over():
        clear(tree)
        is_searched = plies >= opening and not is_chance(state)
        for stage in range(2 if is_searched else 0):  # The first stage only finds the priors.
            grow(tree, state, mover, method.exploration, method.simulations if stage else 1)
            if stage == 0 and nodes[ROOT].child_count <= MAX_MOVES:
                add_noise(nodes, method.noise, rng, weights)
        if not is_searched:
            expand(tree, ROOT, state)
        first, count = nodes[ROOT].first_child, nodes[ROOT].child_count
        if count > MAX_MOVES or shares + count > len(notes.policies):
            raise ValueError(TOO_MANY_MOVES)

        notes.values[plies] = math.nan
        if is_searched:
            policy = notes.policies[shares : shares + count]
            best, shares = search_policy(nodes, ROOT, policy), shares + count
            temperature = 0.0 if is_proven(nodes, ROOT) else method.temperature
            choice = _sample(policy, temperature, best, rng, weights)
            notes.values[plies] = action_value(nodes, first + best)
            played = action_value(nodes, first + choice)
            notes.played[plies] = math.nan if is_proven(nodes, ROOT) else played
        else:
            for i in range(count):
                weights[i] = nodes[first + i].prior if nodes[ROOT].is_chance else 1.0
            choice = _sample(weights[:count], 1.0, 0, rng, weights)
        notes.choices[plies], notes.signs[plies] = choice, nodes[first + choice].sign
        state, plies = state.play(tree.moves[first + choice]), plies + 1
        if nodes[first + choice].sign < 0:
            mover, other, side = other, mover, -side
    outcome = float(state.outcome()) if state.is_over() else 0.0
    _make_value_targets(notes, plies, outcome, method.lam)
    return plies, shares, side * outcome


@compiled_no_refcount
def _sample(
    shares: Doubles, temperature: float, best: int, rng: Generator, weights: Doubles
) -> int:
    """Return an index, drawn in proportion to its share to the power 1 / temperature."""
    if temperature == 0:
        return best
    total, largest = 0.0, shares[best] if temperature != 1 else 1.0
    for i in range(len(shares)):
        weights[i] = (shares[i] / largest) ** (1 / temperature)
        total += weights[i]
    rest = rng.random() * total
    for i in range(len(shares)):
        rest -= weights[i]
        if rest < 0:
            return i
    return best


@compiled_no_refcount
def _make_value_targets(notes: _Notes, plies: int, outcome: float, lam: float) -> None:
    """Replace each search's value by a λ-return, working backwards from the outcome.

    The move that was played may not be the best one. So what carries back is not the next target
    itself, but how much that differs from what the search expected of the move.
    """
    target = outcome
    for ply in range(plies - 1, -1, -1):
        target *= notes.signs[ply]
        if not math.isnan(notes.values[ply]):
            error = 0.0 if math.isnan(notes.played[ply]) else target - notes.played[ply]
            target = notes.values[ply] = min(max(notes.values[ply] + lam * error, -1.0), 1.0)


def write_examples(encoding: Encoding, games: Games, examples: Examples, first: int) -> None:
    """Write the positions that have targets from row `first` on, and after the last row from 0."""

    def write(session: Session) -> None:
        arguments = session.write_inputs, session.table, games, examples, first
        session.bind(_replay, *arguments)(encoding.start, *arguments)

    in_session(write, encoding, encoding.start)


def _replay(
    start: Any, write_inputs: Any, table: Any, games: Games, examples: Examples, row: int
) -> None:
    ply = share = 0
    for length in games.lengths:
        state = start
        for _ in range(length):
            if state.is_over():
                raise ValueError(OTHER_RULES)
            if not math.isnan(games.values[ply]):
                row %= len(examples.values)
                call_with_two(write_inputs, state, examples.inputs[row])
                share = _write_policy(state, table, games.policies, share, examples.policies[row])
                examples.values[row], row = games.values[ply], row + 1
            state, ply = state.play(_nth_move(state, games.choices[ply])), ply + 1
        if length < MAX_PLIES and not state.is_over():
            raise ValueError(OTHER_RULES)


@inlined
def _write_policy(state: Any, table: Any, shares: Any, share: int, policy: Any) -> int:
    """Write each legal move's share at its output, and return the index of the next share."""
    for action in range(len(policy)):
        policy[action] = ILLEGAL
    for move in state.moves():
        if share == len(shares):
            raise ValueError(OTHER_RULES)
        action = action_of(table, move)
        policy[action], share = max(policy[action], 0) + shares[share], share + 1
    return share


@inlined
def _nth_move(state: Any, index: int) -> Any:
    for move in state.moves():
        if index == 0:
            return move
        index -= 1
    raise ValueError(OTHER_RULES)
