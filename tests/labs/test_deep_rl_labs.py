import numpy as np
import pytest

from course_lib.experiments import train
from course_lib.games import ConnectFour
from course_lib.labs import AlphaZeroLab, DQNLab, GameLab, PPOLab
from course_lib.players.gym_policy import Policy
from course_lib.textbook import deep_q_learning, policy_gradients
from tests.experiments.test_deep_rl import Sign, Stay
from tests.players.test_alphazero import Stones, stones_inputs


def stepped(lab, count):
    lab.step(count)
    assert not lab.error and lab._shell.still()
    return lab


def test_dqn_diverges_without_a_target_network_and_stops_growing_with_one():
    lab = stepped(DQNLab(target_network=False, rate=0.003), 15)
    assert (high := lab.history["predicted"].iloc[-1]) > 150
    lab._shell.model.set("target_network", True)
    lab._shell.model.set("target_every", 1000)
    assert stepped(lab, 4).history["predicted"].iloc[-1] < 1.5 * high


def test_double_q_learning_differs_only_if_there_is_a_target_network():
    def weights(**settings):
        return stepped(DQNLab(**settings), 2).policy.network.genome

    assert np.array_equal(weights(target_network=False), weights(target_network=False, double=True))
    assert not np.array_equal(weights(), weights(double=True))
    assert not np.array_equal(weights(), weights(replay=False))


def test_the_real_return_is_discounted():
    history = stepped(DQNLab(gamma=0.9), 2).history
    assert history["real"].tolist() == pytest.approx(10 * (1 - 0.9 ** history["test"]))


@pytest.mark.parametrize(
    ("make", "module", "names", "column"),
    [
        (DQNLab, deep_q_learning, ("td_targets", "q_loss_gradient"), "predicted"),
        (PPOLab, policy_gradients, ("policy_gradient", "gae", "clipped_weights"), "entropy"),
    ],
)
def test_a_learners_functions_are_used_and_checked(make, module, names, column):
    own = stepped(make(**{name: getattr(module, name) for name in names}), 1)
    assert own.history[column].tolist() == pytest.approx(stepped(make(), 1).history[column], 0.01)
    for name in names:
        (lab := make(**{name: lambda *_: None})).step()
        assert f"{name} must return an array" in lab.error and "`return` missing" in lab.error


@pytest.mark.parametrize("make", [DQNLab, PPOLab])
@pytest.mark.parametrize("env", ["lander", "Acrobot-v1", "FrozenLake-v1", Sign, Stay()])
def test_any_environment_is_drawn_and_its_policy_saved(make, env, tmp_path):
    lab = stepped(make(env), 1)
    assert Policy.load(lab.save(tmp_path / "p.json"), env).network == lab.policy.network


@pytest.mark.parametrize(("recipe", "env"), [("ppo", "Pendulum-v1"), ("gym-neat", "CartPole-v1")])
def test_a_saved_policy_is_shown_as_it_is(recipe, env, tmp_path):
    champion = train(recipe, 0, 1, env=env, out=tmp_path).champion
    lab = stepped(DQNLab(tmp_path / "champion.json"), 2)
    assert lab.history["reward"].tolist() == champion.rewards(3).tolist()


def test_only_ppo_takes_continuous_actions():
    stepped(PPOLab("Pendulum-v1"), 1)
    with pytest.raises(ValueError, match="Use PPOLab"):
        DQNLab("Pendulum-v1")


def test_alphazero_improves_and_any_generation_can_be_played(tmp_path):
    lab = stepped(AlphaZeroLab(), 3)
    model, (first, last) = lab._shell.model, lab.history.iloc[[0, -1]].to_dict("records")
    assert last["elo"] > 50 and last["mistakes"] < first["mistakes"] - 0.05
    newest = lab.player
    model.set("generation", 1)
    assert lab.player != newest
    model.set("mode", "you play second")
    assert lab.state.plies() == 1
    lab.play(0)
    assert lab.state.plies() == 3 and not lab.playing
    assert stepped(lab, 1).state.plies() == 3
    lab.undo()
    assert lab.state.plies() == 1
    game = GameLab(ConnectFour(), lab.save(tmp_path / "player.npz"), "you")
    assert AlphaZeroLab(tmp_path / "player.npz").player == lab.player
    assert stepped(game, 1).state == lab.state


def test_alphazero_on_a_game_with_extra_turns_that_is_not_compiled():
    lab = stepped(AlphaZeroLab(Stones(), stones_inputs), 1)
    assert "plain Python" in lab._shell.model.warning() and "mistakes" not in lab.history
    lab._shell.model.set("mode", "you play first")
    lab.play("two")
    assert lab.state == Stones(7)
    lab.play("one")
    assert lab.state.is_over() or (lab.state.turn == 0 and lab.state.left < 6)
