"""The exercises on the search."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for
from course_lib.exercises.comparing import Case
from course_lib.exercises.small_networks import Linear
from course_lib.games import TicTacToe
from course_lib.textbook import alphazero as textbook
from course_lib.textbook.alphazero import Node
from course_lib.textbook.policy_gradients import softmax


@exercise_for(
    textbook.puct_score,
    "The mean is total / visits, or 0 if there are no visits.",
    "The bonus is exploration * prior * math.sqrt(parent_visits) / (1 + visits).",
)
def ex1(trial: Trial, rng: Generator) -> str:
    cases = [(0.5, 0.6, 3, 4, 2.0), (0.2, 0.0, 0, 4, 2.0), (0.3, -1.5, 5, 25, 1.5)]
    cases += [(0.1, 0.0, 0, 1, 3.0), (rng.integers(1, 9) / 10, 0.5, 1, 9, 0.5)]
    names = "prior", "total", "visits", "parent_visits", "exploration"
    compare(
        trial,
        [dict(zip(names, case, strict=True)) for case in cases],
        Known("divides by zero", "A move with no visits has the mean 0. Do not divide by its "
              "visits.", {" if visits else 0.0": ""}),
        Known("infinite when unvisited", "Unlike UCB1, PUCT does not try every move first. A move "
              "with no visits has the mean 0.", {"else 0.0": "else math.inf"}),
        Known("zero when unvisited", "A move with no visits has the mean 0, but it still gets its "
              "bonus.", {"    mean =": "    prior *= visits > 0\n    mean ="}),
        Known("total for mean", "Divide the total by the visits.", {"total / visits": "total"}),
        Known("mean of one more", "The mean is total / visits. Only the bonus has 1 + visits.",
              {"total / visits": "total / (1 + visits)"}),
        Known("ignores the prior", "Multiply the bonus by the prior.", {" prior *": ""}),
        Known("root of the fraction", "The square root covers only parent_visits.",
              {"(parent_visits) / (1 + visits)": "(parent_visits / (1 + visits))"}),
        Known("no brackets", "Divide by (1 + visits), with the brackets.",
              {"(1 + visits)": "1 + visits"}),
        rule="Return the mean, plus exploration × prior × √parent_visits / (1 + visits).",
    )  # fmt: skip
    return "That is the PUCT score."


def _network_weights(rng: Generator) -> np.ndarray:
    """Return weights that are not rounded, so that no two moves tie."""
    return rng.normal(0, 0.3, (18, 10))


def _node_text(node: Node) -> str:
    return f"a node that has {len(node.children)} children and {node.visits} visits afterwards"


def _draw(trial: Trial) -> None:
    trial.drawn |= {"node": _node_text, "network": lambda network: "a small network"}


def _expansion(call: Callable[..., object], case: Case) -> dict[str, object]:
    node = Node(1.0)
    value = call(node=node, state=TicTacToe.parse(case["moves"]), network=Linear(case["weights"]))
    priors = {move: getattr(child, "prior", "not a Node") for move, child in node.children.items()}
    return {"value": value, "priors": priors, "visits": node.visits}


@exercise_for(
    textbook.expand_leaf,
    "outputs = network([board_inputs(state)])[0], and moves = list(state.moves()). Then "
    "outputs[moves] are the logits of the legal moves.",
    "Pass those through softmax. For each move and its prior, set node.children[move] = "
    "Node(prior). Return math.tanh(outputs[-1]).",
)
def ex2(trial: Trial, rng: Generator) -> str:
    _draw(trial)
    trial.supply(softmax=softmax, board_inputs=textbook.board_inputs, Node=Node)
    legal = "softmax(outputs[moves])"
    compare(
        trial,
        [{"moves": m, "weights": _network_weights(rng)} for m in ("1235469", "1593", "5", "")],
        Known("softmax over every move", "The priors add up to less than 1. Take the softmax of "
              "the legal moves' logits alone.", {legal: "softmax(outputs[:-1])[moves]"}),
        Known("softmax over the value", "The softmax includes illegal moves and the value. Take it "
              "of the legal moves' logits alone.", {legal: "softmax(outputs)[moves]"}),
        Known("logits for priors", "The priors are logits. Pass them through softmax.",
              {legal: "outputs[moves]"}),
        Known("the first logits", "It takes the first logits, whatever the moves are. The logit of "
              "a move is outputs[move].", {"outputs[moves]": "outputs[: len(moves)]"}),
        Known("no tanh", "Pass the last output through math.tanh.", {"math.tanh": "float"}),
        Known("wrong player", "The value has the wrong sign. The network's value is already for "
              "the player to move.", {"return ": "return -"}),
        rule="Give the node a child for each legal move, with the softmax of those moves' logits "
        "as the priors. Return the tanh of the last output, and do not count a visit.",
        observe=_expansion,
    )  # fmt: skip
    return "The network gives the priors and the value."


def _visited(node: Node, path: str = "") -> dict[str, object]:
    """Return the visits and total of each node that has any, by the moves that lead to it."""
    found: dict[str, object] = {path or "root": (node.visits, float(node.total))}
    for move, child in node.children.items():
        if child.visits or child.total:
            found |= _visited(child, f"{path} {move}" if path else f"moves {move}")
    return found


def _simulated(call: Callable[..., object], case: Case) -> dict[str, object]:
    root, state, network = Node(1.0), TicTacToe.parse(case["moves"]), Linear(case["weights"])
    given = {"node": root, "state": state, "network": network, "exploration": case["exploration"]}
    values = [call(**given) for _ in range(case["simulations"])]
    return {"returned by each call": values, "visits and totals": _visited(root)}


@exercise_for(
    textbook.run_simulation,
    "There are three cases. If the game is over, the value is state.outcome(). If the node has no "
    "children, it is expand_leaf(node, state, network).",
    "Otherwise find the move whose child has the highest puct_score, in which parent_visits is "
    "node.visits. The value is minus run_simulation of that child and state.play(move).",
    "In all three cases, end with node.visits += 1, node.total -= value and return value.",
)
def ex3(trial: Trial, rng: Generator) -> str:
    _draw(trial)
    trial.supply(puct_score=textbook.puct_score, expand_leaf=textbook.expand_leaf)
    runs = ("14253", 1, 2.0), ("1593", 1, 2.0), ("1593", 2, 2.0), ("1425", 12, 2.0), ("5", 40, 0.7)
    compare(
        trial,
        [
            {"moves": moves, "weights": _network_weights(rng), "simulations": n, "exploration": c}
            for moves, n, c in runs
        ],
        Known("no change of sign", "The child's value is for the other player. Negate what the "
              "recursive call returns.", {"-run_simulation": "run_simulation"}),
        Known("total for the wrong player", "A node's total is for the player who moved into it, "
              "so subtract the value.", {"total -= value": "total += value"}),
        Known("leaf is not counted", "A leaf gets no visit. Count the visit in all three cases, "
              "before you return.", {"value = state.outcome": "return state.outcome",
                                     "value = expand_leaf": "return expand_leaf"}),
        Known("new leaf is not counted", "A leaf that was just expanded gets no visit. Count the "
              "visit in all three cases.", {"value = expand_leaf": "return expand_leaf"}),
        Known("finished game is not counted", "A finished game gets no visit. Count the visit in "
              "all three cases.", {"value = state.outcome": "return state.outcome"}),
        Known("lowest score", "It follows the lowest score. Follow the highest.", {"max(": "min("}),
        Known("same position", "It gives the child its parent's position. Use state.play(move).",
              {"state.play(move)": "state"}),
        Known("counts first", "It adds the visit before it scores the children. Add it afterwards.",
              {"node.visits, exploration": "node.visits + 1, exploration"}),
        Known("child's visits for the parent's", "parent_visits is node.visits, and not the "
              "child's visits.", {"node.visits, exploration": "child.visits, exploration"}),
        Known("sum of the children's visits", "parent_visits is node.visits. That is 1 more than "
              "the sum of the children's, because one visit expanded the node.",
              {"node.visits, exploration": "node.visits - 1, exploration"}),
        rule="Find the value for the player to move, by one of the three cases. "
        "Then add 1 to node.visits, subtract the value "
        "from node.total, and return the value.",
        observe=_simulated,
    )  # fmt: skip
    return "That is AlphaZero's search."
