"""Slider players: a biased random one, a weighted evaluation, a searcher, and games in bulk."""

from course_lib.players.slider.biased import biased_move, biased_player
from course_lib.players.slider.evaluation import (
    EQUAL,
    FEATURES,
    Weights,
    as_weights,
    features,
    weighted,
)
from course_lib.players.slider.records import read_games
from course_lib.players.slider.searcher import SWITCHES, Searcher
from course_lib.players.slider.self_play import record_games

__all__ = [
    "EQUAL",
    "FEATURES",
    "SWITCHES",
    "Searcher",
    "Weights",
    "as_weights",
    "biased_move",
    "biased_player",
    "features",
    "read_games",
    "record_games",
    "weighted",
]
