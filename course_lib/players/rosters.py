"""The players that a lab's menu offers for each game."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from course_lib.games import Chess, ConnectFour, Game2048, Kalah, Pig, Slider, TicTacToe
from course_lib.players import chess, connect_four, game_2048, pig, random_player, slider
from course_lib.players.alphazero import AlphaZeroPlayer
from course_lib.players.asking import Player
from course_lib.players.connect_four.network_player import TRAINED
from course_lib.search import alphabeta, expectimax, iterative_deepening, mcts, minimax
from course_lib.support.files import FilePath, is_file_name
from course_lib.support.validation import one_of

YOU = "you"
KALAH_DEPTHS = {"easy": 1, "medium": 4, "hard": 8}
MCTS_LEVELS = 10, 100, 1000  # simulations
_trained = cache(connect_four.trained)


def register_player(
    players: dict[str, Any], given: Any, load: Callable[[FilePath], Any], kind: str
) -> str:
    """Return the menu's name for a player, which is added if it is a function or a saved file."""
    name = getattr(given, "__name__", "<lambda>").replace("<lambda>", f"your {kind}")
    if is_file_name(given):
        name, given = Path(given).name, load(given)
    elif not callable(given):
        return one_of(kind, given, players)
    while players.setdefault(name, given) is not given:
        name += "'"
    return name


def saved_player(state: Any, path: FilePath) -> Player:
    """Return the player of this game that a lab or a run has saved."""
    if Path(path).suffix.lower() == ".npz":
        return AlphaZeroPlayer.load(path, None if isinstance(state, ConnectFour) else state)
    if isinstance(state, ConnectFour):
        return connect_four.NetworkPlayer.load(path)
    if isinstance(state, Slider):
        return slider.Searcher(weights=slider.Weights.load(path))
    if isinstance(state, Chess):
        return chess.Searcher(seconds=0.5, evaluate=chess.load(path))
    raise ValueError(
        f"No file holds a player of {type(state).__name__}. Give a name or a function."
    )


def evaluation_for(state: Any) -> Any:
    """Return the library's evaluation for this game, or None."""
    known = {ConnectFour: connect_four, Pig: pig, Game2048: game_2048}
    if isinstance(state, Slider):
        return slider.weighted()
    if isinstance(state, Chess):
        return chess.fitted()
    if isinstance(state, Kalah):
        return store_difference
    return getattr(known.get(type(state)), "evaluate", None)


def players_for(state: Any) -> dict[str, Player]:
    """Return the players by name. The usual opponent is "medium", or else the last."""
    timed = partial(iterative_deepening, seconds=0.5, evaluate=evaluation_for(state))
    common: dict[str, Player] = {"random": random_player, "MCTS": _monte_carlo}
    if isinstance(state, TicTacToe):
        return common | {"perfect": partial(alphabeta, depth=9, compiled=False)}
    if isinstance(state, ConnectFour):
        named = {name: getattr(connect_four, name) for name in ("easy", "medium", "hard")}
        networks = {f"{name} network": _network(name) for name in TRAINED}
        return common | {"deepening": timed} | named | networks | {"AlphaZero": _alphazero}
    if isinstance(state, Slider):
        return common | {"70/30": slider.biased_player, "searcher": slider.Searcher()}
    if isinstance(state, Chess):
        simple = chess.plain(chess.weighted(tables=chess.simple_tables()), depth=2)
        return common | {"two plies": simple, "engine": chess.Searcher(seconds=0.5)}
    if isinstance(state, Pig):
        rules = {"minimax": minimax, "expectimax": expectimax}
        looking = {n: partial(f, depth=2, evaluate=pig.evaluate) for n, f in rules.items()}
        return common | looking | {"hold at 20": pig.hold_at(20), "optimal": pig.optimal}
    if isinstance(state, Game2048):
        pessimistic = partial(alphabeta, depth=5, evaluate=game_2048.evaluate)
        return {"random": random_player, "minimax": pessimistic, "expectimax": game_2048.player}
    if isinstance(state, Kalah):
        levels = {  # A shallow search takes less time than compiling it would.
            name: partial(alphabeta, depth=depth, evaluate=store_difference, compiled=depth > 4)
            for name, depth in KALAH_DEPTHS.items()
        }
        return common | {"deepening": timed} | levels
    weaker = {f"MCTS {n}": partial(_monte_carlo, simulations=n) for n in MCTS_LEVELS}
    return {"random": random_player, "deepening": timed, **weaker, "MCTS": _monte_carlo}


def store_difference(state: Kalah) -> int:
    """Return the seeds in the store of the player to move, minus those in the other store."""
    return state.store(state.turn) - state.store(1 - state.turn)


def _network(name: str) -> Player:
    """Return a shipped network, whose file is read only if it is chosen."""
    return lambda state: _trained(name)(state)


def _alphazero(state: ConnectFour) -> Any:
    return connect_four.alphazero()(state)


def _monte_carlo(state: Any, rng: Any, simulations: int = 20_000) -> Any:
    return mcts(state, simulations, rng, seconds=1)
