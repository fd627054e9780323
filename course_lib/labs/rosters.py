"""The players that a lab's menu offers for each game."""

from functools import cache, partial
from typing import Any

from course_lib.games import Chess, ConnectFour, Game2048, Pig, Slider, TicTacToe
from course_lib.players import chess, connect_four, game_2048, pig, random_player, slider
from course_lib.players.asking import Player
from course_lib.players.connect_four.network_player import TRAINED
from course_lib.search import alphabeta, expectimax, iterative_deepening, mcts, minimax

_trained = cache(connect_four.trained)


def evaluation_for(state: Any) -> Any:
    """The library's own, or None."""
    known = {ConnectFour: connect_four, Pig: pig, Game2048: game_2048}
    if isinstance(state, Slider):
        return slider.weighted()
    if isinstance(state, Chess):
        return chess.fitted()
    return getattr(known.get(type(state)), "evaluate", None)


def players_for(state: Any) -> dict[str, Player]:
    """The usual opponent is "medium", or else the last."""
    timed = partial(iterative_deepening, seconds=0.5, evaluate=evaluation_for(state))
    common: dict[str, Player] = {"random": random_player, "MCTS": _monte_carlo}
    if isinstance(state, TicTacToe):
        return common | {"perfect": partial(alphabeta, depth=9, compiled=False)}
    if isinstance(state, ConnectFour):
        named = {name: getattr(connect_four, name) for name in ("easy", "medium", "hard")}
        networks = {f"{name} network": _network(name) for name in TRAINED}
        return common | {"deepening": timed} | named | networks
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
        gloomy = partial(alphabeta, depth=5, evaluate=game_2048.evaluate)
        return {"random": random_player, "minimax": gloomy, "expectimax": game_2048.player}
    return common | {"deepening": timed}


def _network(name: str) -> Player:
    """Its file is read only if it is chosen."""
    return lambda state: _trained(name)(state)


def _monte_carlo(state: Any, rng: Any) -> Any:
    return mcts(state, 20_000, rng, seconds=1)
