"""Whole games of Connect Four in compiled code, between networks and minimax players."""

import math
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.games import ConnectFour
from course_lib.learning.network import RELU, Floats, Genome, forward
from course_lib.players.connect_four.evaluation import evaluate
from course_lib.players.connect_four.senses import sense
from course_lib.search import SearchResult, random_move
from course_lib.search.alphabeta import negamax
from course_lib.search.results import MAX_ESTIMATE
from course_lib.search.session import scratch
from course_lib.search.table import fingerprint
from course_lib.support.compilable import compilable
from course_lib.support.compiling import inlined, lean, recursive_copy
from course_lib.support.validation import one_of

DEPTHS = {"random": 0, "greedy": 1, "easy": 2, "medium": 4, "hard": 6}
MAX_DEPTH = 8
GAMES_AT_ONCE = 1024  # in one compiled call, which cannot be interrupted; a quarter for each ply
REPLIES = 262_139  # slots for remembered moves; a prime

Ints = NDArray[np.int64]
_negamax = recursive_copy(negamax, "connect_four", [__name__], _nrt=False)


@compilable
class Contestant(NamedTuple):
    """Every kind of player as one type, so that one compiled game serves for any pair."""

    depth: int  # at 0, the network names the column itself
    genome: Genome
    sizes: Ints  # with no layers, it is a minimax player
    neurons: Floats

    def __call__(self, state: ConnectFour) -> float:
        if len(self.sizes) == 0:
            return float(evaluate(state))
        return max(-MAX_ESTIMATE, min(self.neurons[_think(self, state)], MAX_ESTIMATE))


def contestant(depth: int, genome: Any = (), sizes: Sequence[int] = ()) -> Contestant:
    layers = np.array(sizes, np.int64)
    return Contestant(depth, np.asarray(genome, np.float32), layers, np.zeros(sum(sizes)))


def minimax_player(name: str) -> Contestant:
    return contestant(DEPTHS[one_of("opponent", name, DEPTHS)])


@lean
def _think(player: Contestant, state: ConnectFour) -> int:
    """Where among its neurons the outputs start."""
    sense(state, player.sizes[0], player.neurons)
    return forward(player.genome, player.sizes, RELU, player.neurons)


@inlined
def _strongest_column(player: Contestant, state: ConnectFour) -> int:
    outputs, best = _think(player, state), -1
    for column in state.moves():
        if best < 0 or player.neurons[outputs + column] > player.neurons[outputs + best]:
            best = column
    return best


@lean
def _search(player: Contestant, state: ConnectFour, work: Any, table: Any) -> float:
    return _negamax(state, player.depth, player, work, table, -math.inf, math.inf)


@lean
def _choose(player: Contestant, state: ConnectFour, replies: Ints, work: Any, table: Any) -> int:
    is_network = len(player.sizes) > 0
    if player.depth == 0 and is_network:
        return _strongest_column(player, state)
    if player.depth == 0:  # as good as random, and a game repeats
        return random_move(state, fingerprint(state) / 2.0**63)
    # A population asks a minimax player about the same few positions, over and over.
    key = state.mine + (state.mine | state.theirs) << 4 | player.depth
    if not is_network and replies[key % REPLIES] >> 3 == key:
        return replies[key % REPLIES] & 7
    _search(player, state, work, table)
    if not is_network:
        replies[key % REPLIES] = key << 3 | work.line[player.depth, 0]
    return work.line[player.depth, 0]


@lean
def _play(state: ConnectFour, sides: Any, moves: Ints, *memory: Any) -> tuple[int, int]:
    """The result for whoever is to move, and how many moves it took."""
    ply = 0
    while not state.is_over():
        moves[ply] = _choose(sides[ply % 2], state, memory[0], memory[1], memory[2])
        state, ply = state.play(moves[ply]), ply + 1
    return state.outcome() * (1 - 2 * (ply % 2)), ply


@lean
def _meet(
    start: ConnectFour, genomes: Genome, like: Any, rival: Any, out: Ints, *room: Any
) -> None:
    """Each genome's turns and result against one rival: moving first, and then second."""
    for i in range(len(genomes)):
        player = Contestant(like.depth, genomes[i], like.sizes, like.neurons)
        result, plies = _play(start, (player, rival), *room)
        out[i, 0, 0], out[i, 0, 1] = (plies + 1) // 2, result
        result, plies = _play(start, (rival, player), *room)
        out[i, 1, 0], out[i, 1, 1] = plies // 2, -result


class Referee:
    """It remembers what the minimax players have answered, which changes nothing but the time."""

    def __init__(self) -> None:
        self._memory = np.zeros(REPLIES, np.int64), *scratch()
        self._moves = np.zeros(42, np.int64)

    def result(self, start: ConnectFour, first: Contestant, second: Contestant) -> int:
        """-1, 0 or 1, for `first`."""
        return _play(start, (first, second), self._moves, *self._memory)[0]

    def moves(self, start: ConnectFour, first: Contestant, second: Contestant) -> list[int]:
        plies = _play(start, (first, second), self._moves, *self._memory)[1]
        return self._moves[:plies].tolist()

    def both_ways(self, start: ConnectFour, genomes: Genome, like: Contestant, rival: Any) -> Ints:
        """`[genome, seat]` is its turns and its result, when it plays as `like` does."""
        games = np.empty((len(genomes), 2, 2), np.int64)
        like, rival = (each._replace(neurons=each.neurons.copy()) for each in (like, rival))
        at_once = max(1, GAMES_AT_ONCE >> 2 * max(like.depth, rival.depth))
        for some in (slice(first, first + at_once) for first in range(0, len(games), at_once)):
            _meet(start, genomes[some], like, rival, games[some], self._moves, *self._memory)
        return games

    def ask(self, player: Contestant, state: ConnectFour) -> SearchResult:
        replies, work, table = self._memory
        if player.depth == 0:
            return SearchResult(_choose(player, state, replies, work, table), math.nan, 0, ())
        work.nodes = 0
        value = _search(player, state, work, table)
        line = work.line[player.depth, : work.length[player.depth]].tolist()
        return SearchResult(line[0], value, int(work.nodes), tuple(line))


_this_thread = threading.local()


def play_fixtures(genomes: Genome, like: Contestant, fixtures: Sequence[Any]) -> list[list[Any]]:
    """Each genome's games against each (start, rival), both ways. Threads may run it at once."""
    referee = _this_thread.referee = getattr(_this_thread, "referee", None) or Referee()
    games = [referee.both_ways(start, genomes, like, rival) for start, rival in fixtures]
    return (
        [list(map(tuple, own)) for own in np.hstack(games).tolist()]
        if games
        else [[]] * len(genomes)
    )
