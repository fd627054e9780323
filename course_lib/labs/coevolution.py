"""Evolve a Connect Four network, while the champion replays its games beside the curves."""

from typing import Any

from PIL import Image

from course_lib.experiments import CoevolutionRecipe
from course_lib.games import ConnectFour
from course_lib.labs import controls
from course_lib.labs.training import TrainingLab
from course_lib.players.connect_four.contest import DEPTHS
from course_lib.views.boards import view_of
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import GREEN, ORANGE, SKY, YELLOW

MOVES_A_SECOND, REST = 8, 8  # the last position stays for as long as this many moves
CHARTS = (
    Chart("fitness (points)", {"best": YELLOW, "mean": SKY}),
    Chart("the champion's score", {"seen": ORANGE, "unseen": GREEN}, is_share=True),
)


class CoevolutionLab(TrainingLab):
    """Keywords are the recipe's settings, such as `opponent="hard"` or `pick_rivals=`."""

    _recipes, _saved_as = (CoevolutionRecipe,), "network"

    def __init__(
        self,
        recipe: str | CoevolutionRecipe = "connect4-classic",
        *,
        seed: int = 0,
        speed: str = "10 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        self._view = view_of(ConnectFour())
        self._open_training(
            "The champion's games, beside its fitness and its score from unseen openings.",
            CurvePanel(CHARTS, 400, 472),
            _knobs(self.recipe),
            speed,
        )

    def _turn(self, name: str, value: Any) -> None:
        others = {"fixed": self.recipe.peers, "peers": self.recipe.fixed}
        if name in others and value + others[name] == 0:
            self._note = "It needs somebody to play: a fixed rival or a peer."
            value = self.knobs[name].value = 1
        super()._turn(name, value.split(", ") if name == "opponent" else value)
        self._trainer.optimiser.forget_record()

    def _restart(self, seed: int) -> None:
        self._games_shown, self._ply, self._caption = 0, 0.0, ""
        self._positions: list[tuple[ConnectFour, int | None]] = [(ConnectFour(), None)]
        super()._restart(seed)

    def _step(self) -> None:
        super()._step()
        self._next_game()
        self._ply = len(self._positions)

    def _advance(self, seconds: float) -> None:
        super()._advance(seconds)
        self._ply += seconds * MOVES_A_SECOND
        if self._ply > len(self._positions) + REST and len(self._log.history):
            self._next_game()

    def _next_game(self) -> None:
        """One of those that it was scored on."""
        fixture, seat = divmod(self._games_shown, 2)
        state, rival = self._trainer.fixtures[fixture % len(self._trainer.fixtures)]
        sides = (self.champion.contestant(), rival)[:: -1 if seat else 1]
        colour = self._view.sides[(state.plies() + seat) % 2]
        self._caption = f"Gen. {self._log.generation} has the {colour}."
        self._positions, self._ply = [(state, None)], 0.0
        for move in self._trainer.referee.moves(state, *sides):
            self._positions.append((self._positions[-1][0].play(move), move))
        self._games_shown += 1

    def _draw(self) -> Image.Image:
        shown = state, last = self._positions[min(int(self._ply), len(self._positions) - 1)]
        board = self._panel(
            "board", shown, lambda: self._view.picture(state, state.plies() % 2, last)
        )
        return beside(board, self._charts())

    def _status(self) -> str:
        if len(history := self._log.history) == 0:
            return ""
        return (
            f"Generation {self._log.generation}: {history.last('seen'):.0%} seen, and "
            f"{history.last('unseen'):.0%} unseen against {self.recipe.opponents[-1]}. "
            f"{self._caption}"
        )


def _knobs(recipe: CoevolutionRecipe) -> dict[str, Any]:
    opponent = ", ".join(recipe.opponents)
    return {
        "opponent": controls.menu("opponent", opponent, dict.fromkeys([*DEPTHS, opponent])),
        "fixed": controls.slider("fixed rivals", recipe.fixed, 0, 10),
        "varied": controls.switch("varied openings", recipe.varied),
        "peers": controls.slider("peers", recipe.peers, 0, 10),
        "famous": controls.slider("hall of fame", recipe.famous, 0, 10),
        "sigma": controls.ladder("mutation size", recipe.search.sigma, 0.01, 0.03, 0.1, 0.3, 1),
    }
