import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.games.battle import Action, Arena, Battle, Bot, bearing, relative
from course_lib.games.battle.geometry import NEVER, meets_disc, meets_wall

FACING = [(200, 300, 90), (600, 300, 270)]
WAIT, SHOOT = Action(), Action(True)
WALL = [[398, 200, 402, 400]]


def fought(first, second, poses=FACING, **settings):
    battle = Battle(Arena(**settings), poses=poses)
    while not battle.is_over():
        battle.step(first, second)
    return battle


def test_speeds_are_along_the_bots_own_axes_and_limited():
    battle = Battle(poses=FACING)
    battle.step(Action(False, 3, 4, 0), Action(False, 0, 0, 999))
    battle.step(Action(False, 0, -999, 0), Action(False, 0, 0, -5))
    me, it = battle.view(0)
    assert (me.x, me.y, it.heading) == pytest.approx((200 + 4 - 15, 300 - 3, 280))


def test_relative_and_bearing():
    me, it = Bot(10, 10, 90, 5, ()), Bot(40, -20, 0, 5, ())
    assert (*relative(me, it.x, it.y), bearing(me, it)) == pytest.approx((30, 30, 45))


def test_five_hits_win():
    battle = fought(SHOOT, WAIT)
    # The gap of 352 pixels takes 12 ticks, and the fifth shot is fired in tick 17.
    assert battle.result() == pytest.approx((1, 5, 5, 28 * 0.075, 60 - 28 * 0.075, "knockout"))
    assert battle.result(1)[:3] == (-1, 0, 0)
    assert fought(SHOOT, SHOOT).result()[:3] == (0, 5, 0)
    with pytest.raises(ValueError, match="is over"):
        battle.step(WAIT, WAIT)


@pytest.mark.parametrize("speed", [0.9, 30, 333, 10_000])
def test_no_bullet_is_too_fast_to_hit_or_to_be_stopped_by_a_wall(speed):
    patient = {"bullet_speed": speed, "action_timeout": 60, "movement_timeout": 60}
    assert fought(SHOOT, WAIT, **patient).result().hits == 5
    assert fought(SHOOT, WAIT, walls=WALL, **patient).result().hits == 0


def test_a_bot_cannot_jump_over_a_bullet_a_wall_or_a_bot():
    dash = Action(False, 0, 15, 0)
    crossing = Battle(Arena(bot_speed=200, bullet_speed=1), poses=[FACING[0], (270, 200, 0)])
    for tick in range(41):
        crossing.step(Action(tick == 0), dash if tick == 40 else WAIT)
    assert crossing.result().hits == 1
    assert fought(dash, WAIT, bot_speed=300, walls=WALL).view(0)[0].x == 200
    assert fought(dash, WAIT, bot_speed=500).view(0)[0].x == 200


@pytest.mark.parametrize(
    ("action", "ending", "seconds"),
    [
        (Action(False, 15, 15, 15), "no action", 3),
        (Action(True), "no movement", 6),
        (Action(True, 0, 5, 15), "out of time", 9),
    ],
)
def test_the_three_time_outs(action, ending, seconds):
    limits = {"action_timeout": 3, "movement_timeout": 6, "time_limit": 9}
    result = fought(action, WAIT, walls=[[398, 0, 402, 600]], **limits).result()
    assert (result.outcome, result.ending, result.seconds) == (0, ending, seconds)


@pytest.mark.parametrize("seed", range(10))
def test_what_holds_in_every_tick_and_for_either_seat(seed):
    arena, rng = Arena(walls=WALL, reload=1, bullet_speed=12, lives=50), np.random.default_rng(seed)
    battle, most = Battle(arena, seed), 0
    mirror = Battle(arena, poses=battle.poses[::-1])
    while not battle.is_over() and battle.ticks < 300:
        if battle.ticks % 10 == 0:
            actions = [Action(True, *rng.uniform(-15, 15, 2), rng.normal()) for _ in range(2)]
        battle.step(*actions)
        mirror.step(*actions[::-1])
        a, b = battle.view(0)
        assert np.hypot(a.x - b.x, a.y - b.y) >= 40 - 1e-6
        for bot, other in ((a, b), (b, a)):
            assert 20 - 1e-9 <= bot.x <= 780 + 1e-9
            assert 20 - 1e-9 <= bot.y <= 580 + 1e-9
            assert not (378.001 < bot.x < 421.999 and 180.001 < bot.y < 419.999)
            assert (np.hypot(*(bot.bullets[:, :2] - other[:2]).T) >= 24 - 1e-6).all()
            most = max(most, len(bot.bullets))
        assert battle.result().hits == 50 - b.lives
    assert most == 5
    assert (mirror.result(1), mirror.view(1)[0][:4]) == (battle.result(), a[:4])


@given(st.lists(st.integers(-60, 60), min_size=4, max_size=4))
def test_a_sweep_agrees_with_many_small_steps(numbers):
    x, y, dx, dy = (n + 0.37 * (i < 2) for i, n in enumerate(numbers))
    shares = np.linspace(0, 1, 20_001)
    xs, ys = x + shares * dx, y + shares * dy
    for found, inside in (
        (meets_disc(x, y, dx, dy, 20), np.hypot(xs, ys) < 20),
        (
            meets_wall(x, y, dx, dy, 5, np.array([[-10, -20, 10, 20]])),
            (abs(xs) < 15) & (abs(ys) < 25),
        ),
    ):
        assert found == pytest.approx(shares[inside.argmax()] if inside.any() else NEVER, abs=1e-4)


def test_starts_are_scattered_clear_and_fair():
    poses = Arena(walls=[[300, 0, 500, 600]]).poses(2000, np.random.default_rng(0))
    assert not ((poses[..., 0] > 280) & (poses[..., 0] < 520)).any()
    assert 0.45 < (poses[:, 0, 0] < 400).mean() < 0.55
    assert len(np.unique(poses[:, 0, 1])) == 2000
    assert sorted(map(tuple, Battle(Arena(scatter=0, spin=0)).poses)) == FACING


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Arena(width=300), "do not fit"),
        (lambda: Arena(walls=[[0, 0, 800, 600]]), "do not fit"),
        (lambda: Arena(walls=[1, 2, 3, 4]), "walls must be a list"),
        (lambda: Arena(walls=[[9, 2, 3, 4]]), "left, bottom"),
        (lambda: Arena(starts=[[1, 2, 3]]), "2 lists"),
        (lambda: Arena(tick=1, time_limit=1000), "limit"),
        (lambda: Battle().step(None, WAIT), "must return"),
        (lambda: Battle().step((True, np.nan, 0, 0), WAIT), "x_speed must be"),
        (lambda: Battle().step((12.5, 0, 0, True), WAIT), "shoot comes first"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
