import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from course_lib.learning import Network, genome_length
from course_lib.players.connect_four import NetworkPlayer, trained
from course_lib.players.rainbow import Climber, evolved


@given(st.lists(st.integers(1, 9), min_size=2, max_size=5), st.sampled_from(["sigmoid", "relu"]))
def test_any_shape_is_the_matrix_product(sizes, activation):
    rng = np.random.default_rng(sizes)
    network = Network(sizes, rng.normal(size=genome_length(sizes)), activation)
    signals = inputs = rng.normal(size=sizes[0]) * rng.integers(2, size=sizes[0])
    genes = network.genome
    for width in sizes[1:]:
        table, genes = np.split(genes, [(len(signals) + 1) * width])
        sums = np.r_[signals, 1] @ table.reshape(-1, width)
        signals = expit(sums) if activation == "sigmoid" else sums.clip(0)
    assert network(inputs) == pytest.approx(signals if activation == "sigmoid" else sums)


@pytest.mark.parametrize(
    ("sizes", "genome", "message"),
    [
        ((2,), [], "sizes must list"),
        ((2, 0), [], "size of a layer"),
        ((2, 1), [1, 2], "need 3 numbers"),
        ((2, 1), [1, 2, np.nan], "flat list of numbers"),
        ((2000, 2000, 1), [], "limit is 400,000"),
    ],
)
def test_a_bad_network_is_refused(sizes, genome, message):
    with pytest.raises(ValueError, match=message):
        Network(sizes, genome)


@pytest.mark.parametrize("player", [evolved, lambda: trained("evaluation")])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: json.dumps(d)[:-40], "is damaged"),
        (lambda d: json.dumps(d | {"genome": d["genome"][:-1]}), "wrong shape"),
        (lambda d: json.dumps(d | {"sizes": [2, 1], "genome": [1, 2, 3]}), "wrong shape"),
        (lambda d: json.dumps(d | {"genome": "text"}), "list of numbers"),
        (lambda d: json.dumps(d | {"senses": ["x"]}), "senses"),
        (lambda d: json.dumps(d | {"version": 2}), "Update Game AI Lab"),
        (lambda d: json.dumps({k: v for k, v in d.items() if k != "sizes"}), "has no 'sizes'"),
    ],
)
def test_a_bad_file_gets_a_clear_error(player, spoil, message, tmp_path):
    path, original = tmp_path / "network.json", player()
    original.save(path)
    assert type(original).load(path) == original
    path.write_text(spoil(json.loads(path.read_text())))
    with pytest.raises(ValueError, match=message):
        type(original).load(path)


def test_a_file_for_another_game_says_so(tmp_path):
    for player, loader in ((evolved(), NetworkPlayer), (trained("coevolved"), Climber)):
        player.save(tmp_path / "network.json")
        with pytest.raises(ValueError, match=r"holds a network for .* cannot play"):
            loader.load(tmp_path / "network.json")
