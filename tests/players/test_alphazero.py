"""AlphaZero's search, inputs, self-play and files, against brute force and the solver."""

import itertools
import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from course_lib.experiments import configure, exam, grade, solved_positions
from course_lib.games import ConnectFour, Kalah, Pig, Slider, TicTacToe
from course_lib.games.connect_four import LINES
from course_lib.learning.policy_value import ILLEGAL, Examples
from course_lib.learning.sparse import packed
from course_lib.players import connect_four
from course_lib.players.alphazero import AlphaZeroPlayer
from course_lib.players.alphazero.encoding import Encoding
from course_lib.players.alphazero.self_play import Method, duel, play_games, write_examples
from course_lib.players.rosters import players_for, saved_player
from course_lib.search import compilable
from course_lib.search.sampling import random_game
from course_lib.search.states import is_chance, same_player
from course_lib.support import files
from course_lib.textbook.alphazero import board_inputs


class Stones(NamedTuple):
    """Take stones, and the last one wins. Taking two earns another turn. It is not compiled."""

    left: int = 9
    turn: int = 0
    winner: int = -1

    def player(self):
        return self.turn

    def moves(self):
        return ["one", "two", "three"][: self.left] + ["all"] * (self.left == 50)

    def play(self, move):
        left = self.left - {"one": 1, "two": 2, "three": 3, "all": 50}[move]
        return Stones(
            left, self.turn if move == "two" else 1 - self.turn, -1 if left else self.turn
        )

    def is_over(self):
        return self.left == 0

    def outcome(self):
        return 1 if self.winner == self.turn else -1


@compilable
class Heaps(NamedTuple):
    """Nim, whose moves are pairs."""

    heaps: tuple = (1, 2, 4)

    def moves(self):
        return [(heap, n) for heap in range(3) for n in range(1, self.heaps[heap] + 1)]

    def play(self, move):
        heaps = list(self.heaps)
        heaps[move[0]] -= move[1]
        return Heaps(tuple(heaps))

    def is_over(self):
        return sum(self.heaps) == 0

    def outcome(self):
        return -1


def stones_inputs(state):
    return np.arange(10) == state.left


def heap_inputs(state):
    return [size == n for size in state.heaps for n in range(5)]


def pig_inputs(state):
    return [state.mine / 5, state.theirs / 5, state.pot / 5, state.phase]


@cache
def untrained(game, encode=None, opinions=30):
    """Return a player whose network has random opinions."""
    trainer = configure("alphazero", game=game, encode=encode, hidden=16, buffer=1).start(1)
    trainer._average[-17 * (trainer.champion.encoding.actions + 1) :] *= opinions
    return trainer.champion


@cache
def exact(state):
    if state.is_over():
        return state.outcome()
    return max(move_value(state, move) for move in state.moves())


def move_value(state, move):
    return exact(child := state.play(move)) * (1 if same_player(state, child) else -1)


def positions(start, games):
    played = (state for seed in range(games) for state in random_game(start, 200, seed))
    return [state for state in dict.fromkeys(played) if not state.is_over()]


@pytest.mark.parametrize(
    ("game", "encode"),
    [(TicTacToe().play(0), board_inputs), (Stones(), stones_inputs), (Heaps(), heap_inputs)],
)
def test_a_long_search_proves_the_minimax_value_whatever_the_network_says(game, encode):
    player = untrained(game, encode).with_simulations(200_000)
    for state in positions(game, 6):
        result = player(state)
        assert result.value == exact(state) == move_value(state, result.move)
        assert result.nodes < 200_000 or exact(state) == 0
        for move, value in (
            player.analyse(state).query("proven")[["move", "value"]].to_numpy(object)
        ):
            assert value == move_value(state, move)


def test_every_proof_in_connect_four_agrees_with_the_solver():
    player, proofs = untrained(ConnectFour()).with_simulations(300), 0
    for state, outcomes in solved_positions()[:150]:
        for move, value in (
            player.analyse(state).query("proven")[["move", "value"]].to_numpy(object)
        ):
            assert value == outcomes[move]
            proofs += 1
    assert proofs > 100


def test_it_wins_at_once_and_otherwise_blocks_even_when_it_is_lost():
    player = untrained(ConnectFour())
    assert player(ConnectFour.parse("121212"))[:2] == (0, 1)
    assert player(ConnectFour.parse("12121")).move == 0
    late = ConnectFour.parse("443377")  # The first player wins with 2 or 5, in three plies.
    assert (result := player(late)).move in (1, 4) and len(result.line) == 3
    assert player(ConnectFour.parse("1212121")) == (None, -1, 0, ())


def test_chance_outcomes_are_weighted_by_their_probabilities():
    """With a goal of 2, any roll but a 1 wins. So the mover's chance p is 5/6 + (1 - p) / 6."""
    player = untrained(Pig.start(2), pig_inputs).with_simulations(3000)
    assert player(Pig.start(2)).value == pytest.approx(2 * 6 / 7 - 1, abs=0.02)
    with pytest.raises(ValueError, match="chance makes the next move"):
        player(Pig.start(2).play(7))


def test_a_move_that_the_survey_never_met_is_still_searched():
    assert untrained(Stones(), stones_inputs)(Stones(50))[:2] == ("all", 1)


def test_the_search_starts_from_the_networks_priors_and_counts_its_simulations():
    player, state = untrained(ConnectFour()), ConnectFour.parse("44")
    moves, priors, value = player.predict(state)
    assert player.with_simulations(0)(state)[:3] == (moves[priors.argmax()], value, 0)
    for count in (1, 50, 4500):
        assert player.with_simulations(count).analyse(state)["visits"].sum() == count
    following = AlphaZeroPlayer(player.network, player.encoding, 2000, exploration=1000)
    assert following.analyse(state)["visits"].to_numpy() / 2000 == pytest.approx(priors, abs=0.01)


def test_the_planes_are_what_their_docstring_says():
    encoding = untrained(ConnectFour()).encoding
    for state in positions(ConnectFour(), 8):
        grid, inputs = state.grid(), encoding.inputs(state)
        playable = (grid == 0) & np.vstack([grid[1:] != 0, np.ones(7, bool)])
        lines = {(side, count): np.zeros((6, 7), bool) for side in (1, -1) for count in (2, 3)}
        for line, ((side, count), plane) in itertools.product(LINES, lines.items()):
            cells = grid[tuple(line.T)]
            if (cells == side).sum() == count and -side not in cells:
                plane[tuple(line[cells == 0].T)] = True
        planes = [grid == 1, grid == -1, playable, *(lines[s, n] for n in (3, 2) for s in (1, -1))]
        assert np.array_equal(inputs[:294], np.ravel([plane[::-1].T for plane in planes]))

        both = (lines[1, 3] | lines[-1, 3])[::-1]
        lowest, is_odd = both & (both.cumsum(axis=0) == 1), np.arange(6)[:, None] % 2 == 0
        kinds = itertools.product((1, -1), (is_odd, ~is_odd), (lowest, ~lowest))
        counts = [
            (lines[s, 3][::-1] & rows & h).sum() > n for s, rows, h in kinds for n in range(3)
        ]
        second = state.plies() % 2
        assert inputs[294:].tolist() == [
            second,
            *[0] * 24 * second,
            *counts,
            *[0] * 24 * (1 - second),
        ]
        assert np.array_equal(inputs[encoding.mirror_orders[0]], encoding.inputs(state.mirrored()))
        discs = Encoding(ConnectFour(), "discs", encoding.moves).inputs(state)
        assert np.array_equal(discs, inputs[np.r_[:84, 294]])
    assert encoding.mirror_orders[1][encoding.action_of[1]] == encoding.action_of[5]


GAMES = [(ConnectFour(), None), (Heaps(), heap_inputs), (Pig.start(9), pig_inputs)]
METHOD = Method(simulations=8, exploration=1.5, noise=0.25, temperature=1.0, opening=2, lam=0.9)


@pytest.mark.parametrize(("game", "encode"), GAMES)
def test_compiled_self_play_is_plain_pythons(game, encode, caplog):
    player = untrained(game, encode)
    job = player.encoding, packed(player.network), METHOD, [1, 2, 3]
    for fast, plain in zip(play_games(*job), play_games(*job, compiled=False), strict=True):
        np.testing.assert_allclose(fast, plain, atol=1e-6)
    assert not caplog.text


@pytest.mark.parametrize(("game", "encode"), [*GAMES, (Stones(), stones_inputs)])
def test_the_examples_are_the_positions_of_the_games(game, encode):
    """With no exploration and λ = 1, a value target is the result, unless a proof comes first."""
    encoding, method = untrained(game, encode).encoding, METHOD._replace(temperature=0.0, lam=1.0)
    games = play_games(encoding, packed(untrained(game, encode).network), method, range(6))
    rows = games.positions
    shapes = (rows, encoding.size), (rows, encoding.actions), rows
    examples = Examples(*(np.zeros(shape, np.float32) for shape in shapes))
    write_examples(encoding, games, examples, first=3)
    written = zip(*(np.roll(array, -3, axis=0) for array in examples), strict=True)
    plies = zip(games.choices, games.values, strict=True)
    for length in games.lengths:
        state, side, targets = game, 1, []
        for choice, value in itertools.islice(plies, length):
            moves = list(state.moves())
            if not math.isnan(value):
                inputs, policy, target = next(written)
                legal = [encoding.action_of[move] for move in moves]
                assert np.array_equal(inputs, encoding.inputs(state)) and not is_chance(state)
                assert sorted(legal) == np.flatnonzero(policy != ILLEGAL).tolist()
                assert policy[legal].sum() == pytest.approx(1)
                assert policy[legal[choice]] == policy.max()
                targets.append(side * target)
            child = state.play(moves[choice])
            state, side = child, side if same_player(state, child) else -side
        assert state.is_over()
        assert targets == pytest.approx([side * state.outcome()] * len(targets))


def test_a_duel_gives_the_stronger_network_more_points():
    strong, weak = connect_four.alphazero(), untrained(ConnectFour())
    networks = packed(strong.network), packed(weak.network)
    assert duel(strong.encoding, networks, METHOD, range(20)) > 0.8
    assert duel(strong.encoding, networks[::-1], METHOD, range(20)) < 0.2
    assert duel(strong.encoding, networks[:1] * 2, METHOD, range(20)) == 0.5


def test_the_shipped_player():
    assert grade(connect_four.alphazero()) > 0.96 > grade(connect_four.hard)
    assert exam(connect_four.alphazero(simulations=50), "hard", 20)["score"].mean() > 0.6
    assert players_for(ConnectFour())["AlphaZero"](ConnectFour()).move == 3
    with pytest.raises(ValueError, match=r"use alphazero\(\)\(state\)"):
        connect_four.alphazero(ConnectFour())
    with pytest.raises(ValueError, match="takes a position of ConnectFour, not Kalah"):
        connect_four.alphazero()(Kalah())


def test_a_player_is_loaded_only_with_the_encoding_that_it_learned(tmp_path):
    (player := untrained(Heaps(), heap_inputs).with_simulations(7)).save(path := tmp_path / "p.npz")
    assert AlphaZeroPlayer.load(path, Heaps(), heap_inputs) == player
    for given in ((), (Heaps(),), (Slider(), heap_inputs)):
        with pytest.raises(ValueError, match=r"game=Heaps\(\), encode=encode"):
            AlphaZeroPlayer.load(path, *given)
    for given in ((Heaps(), lambda s: heap_inputs(s)[::-1]), (Heaps((2, 2, 4)), heap_inputs)):
        with pytest.raises(ValueError, match="trained on other inputs"):
            AlphaZeroPlayer.load(path, *given)
    untrained(ConnectFour()).save(path)
    assert saved_player(ConnectFour(), path) == untrained(ConnectFour())


@pytest.mark.parametrize(
    "change",
    [{"sizes": [3, 4]}, {"moves": 5}, {"moves": [1]}, {"planes": [1]}, {"simulations": "x"}],
)
def test_a_spoilt_file_is_refused(change, tmp_path):
    untrained(ConnectFour()).save(path := tmp_path / "p.npz")
    content = files.load_npz(path, "AlphaZero player", 1) | change
    files.save_npz(path, content.pop("format"), content.pop("version"), content)
    with pytest.raises(ValueError, match=r"p\.npz"):
        AlphaZeroPlayer.load(path)
