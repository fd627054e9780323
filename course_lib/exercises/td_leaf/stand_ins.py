"""The library's versions, in the shapes that the exercises ask for."""

from course_lib.learning.temporal_difference import credit, forecast, learn, surprises
from course_lib.players.slider.self_play import leaf_features

__all__ = ["credit", "forecast", "leaf_features", "learn", "surprises"]
