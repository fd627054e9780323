"""The best bots of one generation, stored so that any two can be watched later."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from course_lib.evolution.neat import NeatNetwork, Networks
from course_lib.evolution.neat.genes import GENE, as_genome
from course_lib.evolution.neat.wiring import Floats, Ints
from course_lib.games.battle import Arena
from course_lib.players.battle import Brain, Senses
from course_lib.players.battle.fighting import OUTPUTS
from course_lib.support import files
from course_lib.support.validation import whole_number

ROSTER_FORMAT = ("battle roster", 1)
FOLDER = "generations"
_COLUMNS = ("fitness", "previous", "species")


@dataclass(frozen=True, eq=False)
class Roster:
    """The fittest is first. Index it for a Brain."""

    generation: int
    arena: Arena = field(repr=False)
    senses: Senses = field(repr=False)
    networks: Networks
    fitness: Floats = field(repr=False)
    previous: Floats = field(repr=False)  # its fitness in the generation before; NaN for a child
    species: Ints = field(repr=False)

    def __len__(self) -> int:
        return len(self.networks)

    def __getitem__(self, rank: int) -> Brain:
        """Its genes are checked, since they may have come from a file."""
        genome = as_genome(self.networks.table[rank])
        return Brain(NeatNetwork(genome, self.senses.count, OUTPUTS), self.senses)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({name: getattr(self, name) for name in _COLUMNS})

    def save(self, run: files.FilePath) -> None:
        settings = {"arena": asdict(self.arena), "senses": asdict(self.senses)}
        content = {"genes": self.networks.table, **{name: getattr(self, name) for name in _COLUMNS}}
        files.save_npz(_file(run, self.generation), *ROSTER_FORMAT, settings | content, packed=True)

    @classmethod
    def load(cls, run: files.FilePath, generation: int) -> Self:
        """From the folder of a saved run."""
        file = _file(run, whole_number("generation", generation, 0, 10**9))
        if not file.exists():
            raise ValueError(f"{run} has no generation {generation}. See saved_generations(run).")
        content = files.load_npz(file, *ROSTER_FORMAT)
        try:
            arena, senses = Arena(**content["arena"]), Senses(**content["senses"])
            genes, columns = content["genes"].astype(GENE), [content[name] for name in _COLUMNS]
            if genes.ndim != 2 or any(np.shape(each) != (len(genes),) for each in columns):
                raise ValueError("Its tables do not match.")
        except (KeyError, TypeError, ValueError, AttributeError) as fault:
            raise ValueError(
                f"{file} is not a usable roster ({fault}). Use another copy."
            ) from None
        return cls(generation, arena, senses, Networks(genes, senses.count, OUTPUTS), *columns)


def saved_generations(run: files.FilePath) -> list[int]:
    stems = (file.stem for file in Path(run, FOLDER).glob("*.npz"))
    return sorted(int(stem) for stem in stems if stem.isdecimal())


def saved_runs(folder: files.FilePath = "runs") -> list[Path]:
    """The battle runs in this folder, or the one that it is. The one trained last comes first."""
    found = [*Path(folder).glob(FOLDER), *Path(folder).glob(f"*/{FOLDER}")]
    found = [each for each in found if any(each.glob("*.npz"))]
    return [each.parent for each in sorted(found, key=lambda each: -each.stat().st_mtime)]


def _file(run: files.FilePath, generation: int) -> Path:
    return Path(run, FOLDER, f"{generation:06}.npz")
