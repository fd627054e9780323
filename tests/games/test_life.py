import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy.signal import convolve2d

from course_lib.games import life
from course_lib.games.life import grid as grid_module


def by_scipy(grid, birth, survival, wrap):
    padded = np.pad(grid, 1, "wrap" if wrap else "constant")
    counts = convolve2d(padded, [[1, 1, 1], [1, 0, 1], [1, 1, 1]], "valid")
    return np.where(grid, np.isin(counts, survival), np.isin(counts, birth)).astype(int)


def with_room(name, side):
    return life.centred(life.pattern(name).cells, side)


counts = st.lists(st.integers(0, 8), unique=True)
# Cells are packed into words and worked in strips, so the sizes near an end of one matter most.
sides = st.sampled_from([1, 2, 3, 7, 61, 62, 63, 64, 65, 124, 125, 126, 128, 255, 256, 257, 513])


@pytest.mark.parametrize("wrap", [False, True])
@given(sides, sides, counts, counts, st.integers(0, 999))
def test_any_rule_on_any_grid_agrees_with_scipy(wrap, rows, columns, birth, survival, seed):
    rule = f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}"
    start = expected = life.soup((rows, columns), 0.4, seed)
    for generations in (1, 2, 3):
        expected = by_scipy(expected, birth, survival, wrap)
        assert_array_equal(life.run(start, generations, rule, wrap), expected)
    assert_array_equal(start, life.soup((rows, columns), 0.4, seed))


def test_a_blinker_turns_and_turns_back():
    row = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert_array_equal(life.run(row, 1), np.transpose(row))
    assert life.run(row, 2).tolist() == life.run(row, 0).tolist() == row


def test_a_glider_moves_one_cell_diagonally_in_four_and_goes_round_a_torus():
    glider = with_room("glider", 9)
    assert_array_equal(life.run(glider, 4), np.roll(glider, (1, 1), (0, 1)))
    assert_array_equal(life.run(glider, 36, wrap=True), glider)
    assert life.cropped(life.run(glider, 36)).tolist() == [[1, 1], [1, 1]]


def test_gospers_gun_fires_a_glider_every_thirty_generations():
    gun = with_room("gun", 200)
    returns = [g for g in range(1, 91) if (life.run(gun, g) >= gun).all()]
    assert returns == [30, 60, 90]
    assert life.populations(gun, 120)[::30].tolist() == [36, 41, 46, 51, 56]


@pytest.mark.parametrize(
    ("name", "side", "generation", "cells"),
    [("r-pentomino", 700, 1103, 116), ("acorn", 2700, 5206, 633)],
)
def test_a_methuselah_settles_when_the_books_say(name, side, generation, cells):
    census = life.populations(with_room(name, side), generation + 20)
    assert census[generation - 1] != cells
    assert set(census[generation:]) == {cells}


@pytest.mark.parametrize(("name", "period"), [("block", 1), ("pulsar", 3), ("spaceship", 4)])
def test_the_other_shipped_patterns_have_their_periods(name, period):
    cells, grid = life.pattern(name).cells, with_room(name, 30)
    same = (g for g in range(1, 9) if np.array_equal(life.cropped(life.run(grid, g)), cells))
    assert next(same) == period


def test_a_long_run_is_the_same_in_short_stretches(monkeypatch):
    soup = life.soup(30)
    whole = life.populations(soup, 50)
    monkeypatch.setattr(grid_module, "WORDS_A_CALL", 1000)
    assert_array_equal(life.populations(soup, 50), whole)
    assert life.run(soup, 50).sum() == whole[-1] > 0


@pytest.mark.parametrize("rule", ["b36/s23", "S23/B36", "23/36", "B63S32", " HighLife "])
def test_a_rule_may_be_written_in_any_usual_way(rule):
    assert_array_equal(life.run(life.soup(20), 5, rule), life.run(life.soup(20), 5, "B36/S23"))


def test_a_bounded_grid_sets_the_size_and_the_edges():
    glider = life.pattern("glider").cells
    expected = life.run(life.centred(glider, (6, 8)), 30, wrap=True)
    assert_array_equal(life.run(glider, 30, "B3/S23:T8,6"), expected)
    soup = life.soup((6, 8))
    assert_array_equal(life.run(soup, 3, "B3/S23:P8,6", wrap=True), life.run(soup, 3))


@pytest.mark.parametrize(
    ("bounds", "name"),
    [
        ("K20*,20", "Klein bottle"),
        ("C20,20", "cross-surface"),
        ("S20", "sphere"),
        ("T0,20", "infinite tube"),
        ("P20,0", "infinite strip"),
        ("T20+5,20", "shifted torus"),
        ("P20,20", "it matters where the pattern is"),
    ],
)
def test_another_bounded_grid_is_read_but_refused_by_name_when_run(bounds, name):
    pattern = life.parse_pattern(f"x = 3, y = 1, rule = B3/S23:{bounds}\n3o!")
    with pytest.raises(ValueError, match=name):
        life.run(pattern.cells, 1, pattern.rule)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: life.run([1, 0], 1), "2-D array"),
        (lambda: life.run([[1, 0], [1]], 1), "same number of cells"),
        (lambda: life.run([[255]], 1), "not 255"),
        (lambda: life.run([[0.5]], 1), "not 0.5"),
        (lambda: life.run(life.pattern("gun"), 1), "Pass its .cells"),
        (lambda: life.run([[1]], -1), "generations must be"),
        (lambda: life.run([[1]], 1, "B9/S23"), "0 to 8"),
        (lambda: life.run([[1]], 1, "B2/S34H"), "eight neighbours"),
        (lambda: life.soup(10**6), "rows must be"),
        (lambda: life.soup(5, density=30), "density must be"),
        (lambda: life.centred(np.ones((4, 4)), 3), "does not fit"),
        (lambda: life.pattern("glidr"), "Did you mean 'glider'"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
