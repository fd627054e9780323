import numpy as np
import pytest

from course_lib.experiments import configure, train
from course_lib.games import rainbow
from course_lib.learning import Network, genome_length
from course_lib.players.rainbow import SENSES, Climber, evolved
from course_lib.players.rainbow.climbing import climb_all
from tests import plain_rainbow


def test_the_classic_recipe_is_the_classic_design():
    recipe = configure("rainbow-classic")
    assert (recipe.sizes[0], recipe.sizes[-1], recipe.search.population) == (41, 4, 10)
    assert train(recipe, 0, 30).history["best"].is_monotonic_increasing  # it has elites


def test_classic_climbs_are_those_of_a_plain_numpy_loop():
    trainer = configure("rainbow", senses="classic", population=30).start(0)
    for _ in range(30):
        trainer.step()
    climbs = trainer.climbs
    ours = np.c_[climbs.height, climbs.fruit, (20 * climbs.seconds).round()]
    plain = [plain_rainbow.climb(trainer.levels[0], g) for g in trainer.optimiser.population]
    assert np.array_equal(ours, plain)
    assert climbs.height.max() > 8


@pytest.mark.parametrize("senses", SENSES)
def test_a_replay_is_the_climb_that_was_scored(senses):
    for climber in (train("rainbow", 0, 20, senses=senses).champion, evolved()):
        for level in (rainbow.level(1), rainbow.generate(0), rainbow.generate(1)):
            *_, last = climber.replay(level)
            assert rainbow.facts(level, last) == tuple(climber.climb(level).iloc[0])


@pytest.mark.parametrize("name", ["rainbow", "rainbow-classic"])
def test_under_one_random_network_in_a_thousand_tops_level_one(name):
    recipe = configure(name)
    shape = 5000, genome_length(recipe.sizes)
    genomes = recipe.search.spread * np.random.default_rng(0).standard_normal(shape, np.float32)
    assert climb_all(genomes, recipe.sizes, recipe.senses, [recipe.tower]).topped.sum() < 5


def test_evolution_tops_level_one():
    assert all(train("rainbow", seed, 20).champion.climb(1)["topped"][0] for seed in range(3))


def test_the_shipped_climber_tops_most_unseen_levels():
    assert evolved().climb(map(rainbow.generate, range(100)))["topped"].mean() >= 0.7


def test_new_hidden_neurons_change_nothing_at_first():
    trainer = configure("rainbow").start(0)
    for _ in range(5):
        trainer.step()
    before = trainer.champion.climb(1)
    trainer.change(configure("rainbow", hidden=20))
    assert trainer.champion.network.sizes == (19, 20, 4)
    assert trainer.champion.climb(1).equals(before)


def test_a_network_of_the_wrong_shape_is_no_climber():
    with pytest.raises(ValueError, match="19 inputs and 4 outputs"):
        Climber(Network((41, 4), np.zeros(168)))
