"""Watch NEAT grow a network, while its species rise and die."""

from collections import deque
from typing import Any

from PIL import Image

from course_lib.evolution import NeatSettings
from course_lib.experiments import PilotRecipe, XorRecipe
from course_lib.labs import controls
from course_lib.labs.training import TrainingLab
from course_lib.players.pilot import CONTROLS, SENSES
from course_lib.views.genomes import network_picture, species_picture
from course_lib.views.images import above, beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.neat_tasks import flights_picture, xor_picture
from course_lib.views.style import GREEN, ORANGE, SKY, YELLOW

HEIGHT, NETWORK_WIDTH, SMALL = 400, 340, (290, 200)
REMEMBERED = 40  # generations of species
CHARTS = (
    Chart("fitness", {"best": YELLOW, "mean": SKY}),
    Chart("size", {"hidden": ORANGE, "links": GREEN}),
)


class NeatLab(TrainingLab):
    """For "xor-neat" or "lander-neat". Keywords are the recipe's settings, or your own code."""

    _recipes, _saved_as = (XorRecipe, PilotRecipe), "network"

    def __init__(
        self,
        recipe: str | XorRecipe | PilotRecipe = "xor-neat",
        *,
        seed: int = 0,
        speed: str = "10 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        self._open_training(
            "The champion's network and what it does, beside the species and curves of fitness.",
            CurvePanel(CHARTS, HEIGHT, 282),
            _knobs(self.recipe.search),
            speed,
        )

    def _restart(self, seed: int) -> None:
        self._species: deque[Any] = deque(maxlen=REMEMBERED)
        super()._restart(seed)

    def _train(self) -> None:
        super()._train()
        self._species.append(self._trainer.neat.species)

    def _draw(self) -> Image.Image:
        scene = self._panel("champion", len(self._log.history), self._champions_picture)
        return beside(scene, self._charts())

    def _champions_picture(self) -> Image.Image:
        if not self._species:  # the learner's code failed at once
            return Image.new("RGB", (NETWORK_WIDTH + SMALL[0], HEIGHT))
        if isinstance(self.recipe, XorRecipe):
            names, task = ["a", "b", "XOR"], xor_picture(self.champion, SMALL)
        else:
            flights = self.champion.fly(self._trainer.starts[:20])
            names, task = [*SENSES, *CONTROLS], flights_picture(flights, SMALL)
        network = network_picture(self._trainer.network, (NETWORK_WIDTH, HEIGHT), names, "champion")
        return beside(network, above(task, species_picture(self._species, SMALL)))

    def _status(self) -> str:
        if len(history := self._log.history) == 0:
            return ""
        solved = history.column("solved")
        outcome = f"First solved in generation {solved.argmax()}" if solved.any() else "Not solved"
        return (
            f"Generation {self._log.generation}: {history.last('species'):.0f} species. {outcome}."
        )


def _knobs(search: NeatSettings) -> dict[str, Any]:
    return {
        "threshold": controls.ladder("threshold", search.threshold, 0.1, 0.5, 1, 2, 3, 5, 10, 100),
        "add_node": controls.ladder("split a link", search.add_node, 0, 0.01, 0.03, 0.1, 0.3, 1),
        "add_link": controls.ladder("add a link", search.add_link, 0, 0.01, 0.05, 0.1, 0.3, 1),
        "c_excess": controls.slider("c excess", search.c_excess, 0, 3, 0.1),
        "c_disjoint": controls.slider("c disjoint", search.c_disjoint, 0, 3, 0.1),
        "c_weight": controls.slider("c weight", search.c_weight, 0, 3, 0.1),
    }
