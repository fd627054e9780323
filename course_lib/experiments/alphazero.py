"""AlphaZero: a search guided by a network plays itself, and the network learns from the search."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from course_lib.experiments.protocols import Report, generation_rng
from course_lib.experiments.settings import whole_setting
from course_lib.experiments.survey import position_text
from course_lib.experiments.workers import SERIAL, Workers
from course_lib.games import ConnectFour
from course_lib.learning.mlp import MLP, Adam
from course_lib.learning.network import Network, checked_sizes
from course_lib.learning.policy_value import Examples, policy_value_loss
from course_lib.learning.sparse import packed
from course_lib.players.alphazero import AlphaZeroPlayer
from course_lib.players.alphazero.encoding import MAX_PLIES, Encode, Encoding, move_label
from course_lib.players.alphazero.guide import in_session
from course_lib.players.alphazero.self_play import Games, Method, play_games, write_examples
from course_lib.search import State
from course_lib.support.blas import one_blas_thread
from course_lib.support.validation import number, set_fields, whole_number

MAX_SIMULATIONS, MAX_GAMES, MAX_BATCH = 10_000, 100_000, 65_536
MAX_BUFFER, MAX_BUFFER_BYTES = 10**7, 10**9
USUAL_GAMES, USUAL_PLIES = 256, 6000  # the most in a generation, unless `games` is given
PLAIN_SLOWNESS = 30  # A game that is not compiled gets this many times fewer.
HALVING_STEPS = 3500  # The rate is a half after this many, a third after twice as many...
AVERAGED_SHARE = 0.05  # The moving average covers about this share of all the steps so far.
WEIGHT_DECAY = 0.05
SPARSITY = 0.0005  # This penalty on the hidden activations makes most 0, so a search is faster.


def _encode_text(encode: object) -> str:
    is_name = encode is None or isinstance(encode, str)
    return str(encode) if is_name else getattr(encode, "__name__", type(encode).__name__)


@dataclass(frozen=True)
class AlphaZeroRecipe:
    """Settings for learning a game by self-play. docs/alphazero.md explains each."""

    name: str
    game: State = field(default=ConnectFour(), metadata=whole_setting(position_text))
    encode: Encode | str | None = field(default=None, metadata=whole_setting(_encode_text))
    hidden: tuple[int, ...] = (256, 64)
    simulations: int = 48
    exploration: float = 1.5
    noise: float = 0.25
    temperature: float = 0.7
    opening: int = 16
    lam: float = 0.9
    games: int | None = None  # in a generation. None chooses so that one takes under a second.
    buffer: int = 200_000
    reuse: float = 4.0
    batch_size: int = 512
    rate: float = 0.005

    champion_file: ClassVar[str] = "champion.npz"
    report: ClassVar[Report] = Report(
        "generation",
        headline="value_loss",
        columns=("games", "positions", "policy_loss", "value_loss"),
        totals=("games", "positions"),
    )

    def __post_init__(self) -> None:
        fractions = {name: number(name, getattr(self, name), 0, 1) for name in ("noise", "lam")}
        set_fields(
            self,
            **fractions,
            hidden=checked_sizes(1, self.hidden, 1)[1:-1],
            simulations=whole_number("simulations", self.simulations, 1, MAX_SIMULATIONS),
            exploration=number("exploration", self.exploration, 0, 1000),
            temperature=number("temperature", self.temperature, 0, 100),
            opening=whole_number("opening", self.opening, 0, MAX_PLIES),
            games=None if self.games is None else whole_number("games", self.games, 1, MAX_GAMES),
            buffer=whole_number("buffer", self.buffer, 1, MAX_BUFFER),
            reuse=number("reuse", self.reuse, 0, 1000),
            batch_size=whole_number("batch_size", self.batch_size, 1, MAX_BATCH),
            rate=number("rate", self.rate, 0, 1),
        )

    def start(self, seed: int) -> "AlphaZeroTrainer":
        return AlphaZeroTrainer(self, seed)


class ReplayBuffer:
    """The newest positions, and the games that they came from. A snapshot holds only the games."""

    def __init__(self, encoding: Encoding, rows: int) -> None:
        rows = min(rows, MAX_BUFFER_BYTES // (4 * (encoding.size + encoding.actions + 1)))
        shapes = (rows, encoding.size), (rows, encoding.actions), (rows,)
        self._examples = Examples(*(np.zeros(shape, np.float32) for shape in shapes))
        self._encoding, self._rows, self._added = encoding, rows, 0
        self._generations: list[tuple[Games, int]] = []  # with the number of positions in each
        self._unwritten: list[tuple[Games, int]] = []  # with the first row of each

    @property
    def newest(self) -> int:
        """Return how many positions were added last."""
        return self._generations[-1][1] if self._generations else 0

    def add(self, games: Games) -> None:
        """Add games. They are encoded when they are first needed, which is during self-play."""
        self._unwritten.append((games, self._added))
        self._generations.append((games, games.positions))
        self._added += self.newest
        while sum(count for _, count in self._generations[1:]) >= self._rows:
            del self._generations[0]
        del self._unwritten[: -len(self._generations)]

    def sample(self, count: int, rng: Generator) -> Examples:
        while self._unwritten:
            games, first = self._unwritten[0]
            write_examples(self._encoding, games, self._examples, first)
            del self._unwritten[0]
        rows = rng.integers(min(self._added, self._rows), size=count)
        batch = Examples(*(array.take(rows, axis=0) for array in self._examples))
        for array, order in zip(batch, self._encoding.mirror_orders, strict=False):
            array[: count // 2] = array[: count // 2].take(order, axis=1)
        return batch

    def snapshot(self) -> dict[str, Any]:
        kept = [games for games, _ in self._generations]
        return {
            "positions_dropped": self._added - sum(games.positions for games in kept),
            "sizes": [[len(array) for array in games] for games in kept],
            **(Games.joined(kept)._asdict() if kept else {}),
        }

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self._added, self._generations, self._unwritten = snapshot["positions_dropped"], [], []
        starts = np.zeros(len(Games._fields), int)
        for sizes in snapshot["sizes"]:
            parts = zip(Games._fields, starts, starts + sizes, strict=True)
            self.add(Games(*(snapshot[name][start:end].copy() for name, start, end in parts)))
            starts += sizes


class AlphaZeroTrainer:
    """A run in progress. The network learns from earlier games while the next ones are played.

    Self-play uses a moving average of the network's weights, which has less noise than the newest
    weights. That average is also the champion.
    """

    def __init__(self, recipe: AlphaZeroRecipe, seed: int) -> None:
        self.recipe, self.seed, self._generation = recipe, seed, 0
        self._encoding, self._random_plies = Encoding.surveyed(recipe.game, recipe.encode)
        sizes = checked_sizes(self._encoding.size, recipe.hidden, self._encoding.actions + 1)
        self._network = MLP(sizes, seed)
        self._network.layers[-1][0][:] *= 0.01  # The first priors are uniform, and the values 0.
        self._adam = Adam(self._network.parameters, recipe.rate, WEIGHT_DECAY)
        self._average = self._network.parameters.copy()
        self._buffer = ReplayBuffer(self._encoding, recipe.buffer)
        self.is_compiled = in_session(lambda s: s.is_compiled, self._encoding, recipe.game)
        games = min(USUAL_PLIES // max(self._random_plies, 1), USUAL_GAMES)
        self._usual_games = max(games // (1 if self.is_compiled else PLAIN_SLOWNESS), 2)

    @property
    def champion(self) -> AlphaZeroPlayer:
        return AlphaZeroPlayer(Network(self._network.sizes, self._average, "relu"), self._encoding)

    @property
    def method(self) -> Method:
        recipe = self.recipe
        opening = min(recipe.opening, self._random_plies * 3 // 4)  # A short game needs fewer.
        search = recipe.simulations, recipe.exploration, recipe.noise, recipe.temperature
        return Method(*search, opening, recipe.lam)

    def start_from(self, network: Network) -> None:
        """Use these weights in place of the random ones."""
        self._network.parameters = self._average[:] = network.genome

    def step(self, workers: Workers = SERIAL) -> dict[str, Any]:
        recipe, rng = self.recipe, generation_rng(self.seed, self._generation)
        method, network = self.method, packed(self.champion.network)
        seeds = rng.integers(2**62, size=recipe.games or self._usual_games).tolist()
        jobs = [(self._encoding, network, method, seeds[s]) for s in workers.shares(len(seeds))]
        with one_blas_thread():
            losses, parts = workers.alongside(lambda: self._learn(rng), play_games, jobs)
        self._buffer.add(games := Games.joined(parts))
        self._generation += 1
        row = {"games": len(seeds), "positions": games.positions, **losses}
        return row | {"plies": games.lengths.mean()}

    def _learn(self, rng: Generator) -> dict[str, float]:
        """Take `reuse` samples for each of the newest positions, and return the mean losses."""
        recipe, network, losses = self.recipe, self._network, []
        self._adam.rate = recipe.rate / (1 + self._adam.steps / HALVING_STEPS)
        for _ in range(0, round(recipe.reuse * self._buffer.newest), recipe.batch_size):
            inputs, policies, values = self._buffer.sample(recipe.batch_size, rng)
            activations = network.forward(inputs)
            *both, gradient = policy_value_loss(activations[-1], policies, values)
            self._adam.step(network.backward(activations, gradient, SPARSITY / len(values)))
            losses.append(both)
        if not losses:
            return {}
        weight = len(losses) / (len(losses) + AVERAGED_SHARE * self._adam.steps)
        self._average += weight * (network.parameters - self._average)
        return dict(zip(("policy_loss", "value_loss"), np.mean(losses, axis=0), strict=True))

    def snapshot(self) -> dict[str, Any]:
        own = {
            "generation": self._generation,
            "average": self._average.copy(),
            "usual_games": self._usual_games,
            "moves": self._encoding.moves,
            "example_inputs": self._encoding.example_inputs(),
        }
        return own | self._adam.snapshot() | self._buffer.snapshot()

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        moves = tuple(map(move_label, snapshot["moves"]))
        if moves != self._encoding.moves or not self._encoding.gives(snapshot["example_inputs"]):
            raise ValueError(
                "The game or its encode function has changed since this run was saved. Resume it "
                "with the code that it began with, or choose another folder."
            )
        self._adam.restore(snapshot)
        self._buffer.restore(snapshot)
        self._average[:], self._generation = snapshot["average"], snapshot["generation"]
        self._usual_games = snapshot["usual_games"]


ALPHAZERO = AlphaZeroRecipe("alphazero")
