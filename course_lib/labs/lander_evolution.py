"""Watch a population of landers evolve, and turn the knobs while it does."""

import math
import time
from typing import Any

from PIL import Image

from course_lib.experiments import LanderRecipe, configure
from course_lib.experiments.lander import WEIGHTS
from course_lib.experiments.recipes import settings_of
from course_lib.experiments.training import record_step
from course_lib.games.lander import Flights
from course_lib.labs import controls
from course_lib.labs.charted import ChartedLab
from course_lib.labs.flights import FlightsLab
from course_lib.labs.logbook import Logbook
from course_lib.players.lander import Plan
from course_lib.support.validation import whole_number
from course_lib.views.lander_movie import STEPS_PER_SECOND, LanderMovie
from course_lib.views.live_curves import Chart
from course_lib.views.style import GREEN, ORANGE, SKY, YELLOW

MAX_POPULATION = 2_000
SLOW_SECONDS = 0.1

# How many times faster than real time, for flights of 15 seconds.
SPEEDS = {"real time": 1, "4×": 4, "1 gen/s": 15, "3 gen/s": 45, "10 gen/s": 150}
SPEEDS |= {"30 gen/s": 450, "flat out": 15_000}
CHARTS = (
    Chart("fitness (points)", {"best": YELLOW, "mean": SKY}),
    Chart("share landed", {"landed": GREEN}, is_share=True),
    Chart("diversity (genes that differ)", {"diversity": ORANGE}, is_share=True),
)


class LanderEvolution(ChartedLab, FlightsLab):
    """Keywords are the recipe's settings, such as `wind=2`, `fitness=` or `next_generation=`."""

    _work_seconds = 0.008  # a hundred paths take long to draw

    def __init__(
        self,
        recipe: str | LanderRecipe = "lander-lesson",
        *,
        seed: int = 0,
        speed: str = "3 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        self.recipe: LanderRecipe = configure(recipe, **settings)
        if not isinstance(self.recipe, LanderRecipe):
            raise ValueError(f"{self.recipe.name} is not a lander recipe. Try 'lander'.")
        whole_number("population in a lab", self.recipe.genetics.population, 2, MAX_POPULATION)
        super().__init__(seed, playing, self.recipe.length * self.recipe.world.hold)
        self._movie = LanderMovie(self.recipe.world, CHARTS)
        self._slow_streak = 0
        self._use_knobs(self._make_knobs())
        self._settings = tuple(self.knobs)
        self.knobs["replay"] = self._scrubber
        self._use_speeds(speed, SPEEDS)
        self._open(
            "Landers fly from the upper left towards a pad on the right, "
            "beside curves of fitness, share landed and diversity.",
            tools=[self._gif_button],
        )

    @property
    def champion(self) -> Plan:
        """The fittest plan of the generation on show."""
        flights, best, _ = self._on_show()
        return Plan(tuple(flights.plans[best].tolist()), self.recipe.world)

    def _make_knobs(self) -> dict[str, Any]:
        """One for each setting that can be changed, under that setting's name."""
        return _knobs(self.recipe)

    def _turn(self, name: str, value: Any) -> None:
        if elites := self.knobs.get("elites"):
            elites.max = min(max(20, elites.value), self.knobs["population"].value - 1)
        wanted = {key: self.knobs[key].value for key in self._settings}
        self.recipe = self._trainer.recipe = configure(self.recipe, **wanted)

    def _restart(self, seed: int) -> None:
        self._trainer = self.recipe.start(seed)
        self._log = Logbook()
        self._breed()
        self._clock = 0 if self._playing else self._steps

    def _step(self) -> None:
        self._breed()
        self._clock = self._steps

    def _breed(self) -> None:
        if not self._has_room():
            return
        settings, started = settings_of(self.recipe), time.perf_counter()
        knobs = {name: settings[name] for name in self._settings}
        record_step(self._trainer, self._log.history, **knobs)
        seconds = time.perf_counter() - started
        self._slow_streak = self._slow_streak + 1 if seconds > SLOW_SECONDS else 0
        if self._slow_streak >= 3 and self._playing:
            self._note = f"A generation takes {seconds:.1f} s, so the lab cannot keep up."

    def _advance(self, seconds: float) -> None:
        self._clock += seconds * STEPS_PER_SECOND * self._rate
        deadline = time.perf_counter() + self._work_seconds
        # Rest a moment on each ending, if the flights are slow enough to follow.
        length = self._steps + (0 if self._is_fast else STEPS_PER_SECOND)
        while self._clock >= length and self._playing:
            self._clock -= length
            started = time.perf_counter()
            self._breed()
            now = time.perf_counter()
            # If there is no time for another, slow code gets fewer generations, not a backlog.
            if now + (now - started) > deadline:
                self._clock = math.fmod(self._clock, length)

    @property
    def _is_fast(self) -> bool:
        return self._rate > SPEEDS["1 gen/s"]

    def _on_show(self) -> tuple[Flights, int, str]:
        flights = self._trainer.flights
        if flights is None:
            raise ValueError("No generation has been scored yet.")
        caption = (
            f"generation {self._log.generation}:  "
            f"{flights.facts.landed.sum()} of {len(flights)} land"
        )
        return flights, int(self._trainer.ga.fitness.argmax()), caption

    def _draw(self) -> Image.Image:
        if self._trainer.flights is not None:
            flights, best, caption = self._on_show()
            blur = self._playing and self._rate > SPEEDS["3 gen/s"]
            step = None if blur else int(self._clock)
            self._movie.show_flights(flights, best, step, self._is_fast or not self._playing)
            self._movie.show_caption(caption)
        if self._log.chart_is_due(self._playing):
            self._movie.show_history(self._log.history, self.marks)
        if not (self._playing and self._rate > SPEEDS["4×"]):
            self._move_scrubber()
        return self._movie.frame()

    def _status(self) -> str:
        if self._trainer.flights is None:
            return ""
        flights, best, _ = self._on_show()
        flight, ga = flights[best], self._trainer.ga
        rate = self.recipe.genetics.rate_after(ga.success)
        return (
            f"Generation {self._log.generation}. Mutation rate now {rate:.3f}. "
            f"Best: {flight.outcome}, distance {flight.distance:.0f}, speed {flight.speed:.2f}, "
            f"angle {flight.angle:.2f}, fitness {ga.fitness[best]:,.0f}."
        )


def rate_slider(rate: float, *others: float) -> Any:
    usual = 0, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1
    return controls.ladder("mutation rate", rate, *usual, *others)


def _knobs(recipe: LanderRecipe) -> dict[str, Any]:
    now = recipe.genetics
    knobs = {
        "population": controls.slider("population", now.population, 10, 300, 10),
        "tournament_size": controls.slider("tournament size", now.tournament_size, 1, 10),
        "elites": controls.slider("elites", now.elites, 0, min(20, now.population - 1)),
    }
    for name in WEIGHTS:
        knobs[name] = controls.slider(name.replace("_", " "), getattr(recipe, name), 0, 2, 0.1)
        knobs[name].disabled = not recipe.uses_weights
    return knobs | {
        "mutation_rate": rate_slider(now.mutation_rate),
        "adaptive": controls.switch("adaptive rate", now.adaptive),
    }
