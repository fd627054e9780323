"""Watch any two bots, from any generation of a saved run."""

from PIL import Image

from course_lib.experiments import Roster, saved_generations, saved_runs
from course_lib.labs import controls
from course_lib.labs.bout import PACES, Bout, BoutLab
from course_lib.support.files import FilePath
from course_lib.views.battle import verdict

SIDES = ("blue", "orange")


class BattleReplay(BoutLab):
    """`folder` holds runs, or is one. Reset also finds the generations trained since."""

    def __init__(
        self,
        folder: FilePath = "runs",
        *,
        seed: int = 0,
        speed: str = "real time",
        playing: bool = False,
    ) -> None:
        self._runs = {run.resolve().name: run for run in saved_runs(folder)}
        if not self._runs:
            raise ValueError(
                f"There is no battle run in {folder}. Make one with "
                'train("battle", out="runs/mine"), or `gamelab train battle`.'
            )
        newest = next(iter(self._runs))
        last = saved_generations(self._runs[newest])[-1]
        self.roster = Roster.load(self._runs[newest], last)
        self._bout = Bout.of_roster(self.roster, (0, 0), seed)
        super().__init__(seed, playing)
        self.knobs = {
            "run": controls.menu("run", newest, self._runs),
            "generation": controls.slider("generation", last, 0, last),
            "blue": controls.slider("blue's rank", 1, 1, len(self.roster)),
            "orange": controls.slider(
                "orange's rank", min(2, len(self.roster)), 1, len(self.roster)
            ),
        }
        for knob in self.knobs.values():
            self._watch(knob, lambda _: self.reset())
        self._use_speeds(speed, PACES)
        self._open("Two bots of a saved generation fight.")

    def _restart(self, seed: int) -> None:
        run = self._runs[self.knobs["run"].value]
        self.knobs["generation"].max = max(saved_generations(run), default=0)
        self.roster = Roster.load(run, self.knobs["generation"].value)
        for side in SIDES:
            self.knobs[side].max = len(self.roster)
        self._bout = Bout.of_roster(self.roster, [self.knobs[s].value - 1 for s in SIDES], seed)

    def _draw(self) -> Image.Image:
        return self._bout.picture()

    def _status(self) -> str:
        facts = f"Generation {self.roster.generation}, best fitness {self.roster.fitness[0]:,.0f}."
        battle = self._bout.battle
        return f"Game over: {verdict(battle)}. {facts}" if battle.is_over() else facts
