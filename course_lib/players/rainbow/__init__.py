"""Rainbow Climb players: networks, what they sense, and a planner that tests a level."""

from course_lib.players.rainbow.climber import Climber, evolved
from course_lib.players.rainbow.climbing import fitness
from course_lib.players.rainbow.planner import find_route
from course_lib.players.rainbow.senses import SENSES

__all__ = ["SENSES", "Climber", "evolved", "find_route", "fitness"]
