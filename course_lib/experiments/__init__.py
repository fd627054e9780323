"""Run recipes, and get the results as DataFrames."""

from course_lib.experiments.battle import BattleRecipe
from course_lib.experiments.coevolution import CoevolutionRecipe
from course_lib.experiments.exams import exam
from course_lib.experiments.grading import grade, solved_positions
from course_lib.experiments.gym import GymRecipe
from course_lib.experiments.lander import LanderRecipe
from course_lib.experiments.lander_neat import PilotRecipe
from course_lib.experiments.lander_race import lander_race
from course_lib.experiments.matches import match, play_game
from course_lib.experiments.memetic import MemeticRecipe
from course_lib.experiments.neat import XorRecipe
from course_lib.experiments.protocols import Report
from course_lib.experiments.races import LANDER_METHODS, race
from course_lib.experiments.rainbow import RainbowRecipe
from course_lib.experiments.ratings import points_table, ratings, wilson
from course_lib.experiments.recipes import RECIPES, configure
from course_lib.experiments.rosters import Roster, saved_generations, saved_runs
from course_lib.experiments.saved import saved_result
from course_lib.experiments.slider import RegressionRecipe, TDRecipe
from course_lib.experiments.sweeps import sweep
from course_lib.experiments.tetris import TetrisRecipe
from course_lib.experiments.training import Run, train

__all__ = [
    "LANDER_METHODS",
    "RECIPES",
    "BattleRecipe",
    "CoevolutionRecipe",
    "GymRecipe",
    "LanderRecipe",
    "MemeticRecipe",
    "PilotRecipe",
    "RainbowRecipe",
    "RegressionRecipe",
    "Report",
    "Roster",
    "Run",
    "TDRecipe",
    "TetrisRecipe",
    "XorRecipe",
    "configure",
    "exam",
    "grade",
    "lander_race",
    "match",
    "play_game",
    "points_table",
    "race",
    "ratings",
    "saved_generations",
    "saved_result",
    "saved_runs",
    "solved_positions",
    "sweep",
    "train",
    "wilson",
]
