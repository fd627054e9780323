"""Fly the lander yourself. The keys write a plan, which the ordinary rules then fly."""

from dataclasses import replace

import numpy as np
import pandas as pd
from PIL import Image

from course_lib.games.lander import SAFE_ANGLE, SAFE_SPEED, World, fly_all, hills, instruction
from course_lib.games.lander.flight import DEFAULT_WORLD
from course_lib.games.lander.physics import STEP, TICKS_PER_SECOND, Craft
from course_lib.labs.arcade import RESET_KEY, ArcadeLab
from course_lib.players.lander import Plan
from course_lib.views.lander_movie import STEPS_PER_SECOND, LanderMovie

MAX_STEPS = 300 * STEPS_PER_SECOND
LEFT_KEYS, RIGHT_KEYS = {"ArrowLeft", "KeyA"}, {"ArrowRight", "KeyD"}
BURN_KEYS = {"ArrowUp", "KeyW", "Space"}
SPEEDS = {f"{share}×": share * STEPS_PER_SECOND for share in (0.3, 0.5, 0.7)}
SPEEDS["real time"] = STEPS_PER_SECOND


class LanderPilot(ArcadeLab):
    """Seed 0 flies over `world` as it is, and any other seed over new hills."""

    def __init__(self, world: World = DEFAULT_WORLD, *, seed: int = 0) -> None:
        super().__init__(seed, playing=False)
        self._given = self._world = replace(world, hold=1)
        self._movie = LanderMovie(world, crowd=False)
        self._use_speeds("real time", SPEEDS)
        self._open(
            "A lander above hills, with a pad to its right. Fly it with the arrow keys.",
            keys_used=sorted({*LEFT_KEYS, *RIGHT_KEYS, *BURN_KEYS, RESET_KEY}),
        )

    @property
    def plan(self) -> Plan:
        """The flight so far, as an instruction a step."""
        return Plan(tuple(self._genes), self._world)

    @property
    def history(self) -> pd.DataFrame:
        """A row a step: the time in ticks, and the state of the craft."""
        table = pd.DataFrame(self._flights.paths[0], columns=Craft._fields)
        table.insert(0, "time", table.index * STEP)
        return table

    def _restart(self, seed: int) -> None:
        world = replace(self._given, terrain=hills(seed)) if seed else self._given
        if world != self._world:
            self._world, self._movie = world, LanderMovie(world, crowd=False)
        self._genes: list[int] = []
        self._fly()
        self.pause()

    def _fly(self) -> None:
        self._flights = fly_all(np.array([self._genes], dtype=int), self._world)

    @property
    def _is_over(self) -> bool:
        flight = self._flights[0]
        return flight.landed or flight.crashed or len(self._genes) >= MAX_STEPS

    def _step(self) -> None:
        if not self._is_over:
            keys = self._keys_down()
            left, right, burn = (bool(keys & used) for used in (LEFT_KEYS, RIGHT_KEYS, BURN_KEYS))
            self._genes.append(instruction(left, right, burn))
            self._fly()
        if self._is_over:
            self.pause()

    def _draw(self) -> Image.Image:
        flight = self._flights[0]
        speed = "safe" if flight.speed <= SAFE_SPEED else "TOO FAST"
        angle = "safe" if abs(flight.angle) <= SAFE_ANGLE else "TILTED"
        self._movie.show_flights(self._flights, 0)
        self._movie.show_caption(
            f"fuel {flight.fuel / TICKS_PER_SECOND:04.1f} s      "
            f"angle {flight.angle:+.2f} ({angle})      speed {flight.speed:.2f} ({speed})"
        )
        return self._movie.frame()

    def _status(self) -> str:
        flight = self._flights[0]
        seconds = flight.time / TICKS_PER_SECOND
        if flight.landed:
            return f"Landed in {seconds:.1f} s. Well flown! Press R to fly again."
        if self._is_over:
            ending = f"Crashed: {flight.outcome}" if flight.crashed else "Out of time"
            return f"{ending}, after {seconds:.1f} s. Press R to try again."
        return self._instructions("↑ or W burns, ← → or A D turn")
