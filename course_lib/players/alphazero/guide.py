"""Connect a network to the search, and compile both for one game if that is possible."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from course_lib.learning.sparse import Activations, PackedNetwork, forward, new_activations
from course_lib.players.alphazero.encoding import OTHER_MOVE, Encoding, Floats, move_label
from course_lib.search.jit import Compiled, run_search
from course_lib.search.puct import Tree, children, new_tree, normalise_priors
from course_lib.search.states import State
from course_lib.support.compilable import compilable
from course_lib.support.compiling import typeof, types, when_compiled
from course_lib.support.compiling.callbacks import Role
from course_lib.support.compiling.methods import call_with_two

Result = TypeVar("Result")

CHANCE_BRANCHING = 64  # the room that a tree leaves for chance nodes, for each simulation


class MoveTable(NamedTuple):
    """The network's output for each move, as compiled code holds it."""

    codes: NDArray[np.int64]  # in ascending order
    actions: NDArray[np.int64]


def action_of(table: Any, move: Any) -> int:
    """Return the index of a move's output. Plain Python's table is a dict."""
    return table.get(move_label(move), OTHER_MOVE)


@when_compiled(action_of)
def _action_of(table: types.Type, move: types.Type) -> Callable[..., int]:
    def by_bisection(table: MoveTable, move: int) -> int:
        low, count = 0, len(table.codes)
        while count > 1:
            half = count // 2
            low, count = low + half * (table.codes[low + half] <= move), count - half
        return table.actions[low] if table.codes[low] == move else OTHER_MOVE

    return by_bisection


@compilable
class NetworkGuide(NamedTuple):
    write_inputs: Any
    table: Any
    network: PackedNetwork
    activations: Activations
    inputs: Floats  # the start of the activations
    value_output: int

    def predict_leaf(self, state: Any, tree: Tree, node: int) -> float:
        """Give each child of the node its prior, and return the value for the player to move."""
        call_with_two(self.write_inputs, state, self.inputs)
        outputs = self.activations.values[forward(self.network, self.activations) :]
        for child in children(tree.nodes, node):
            tree.nodes[child].prior = outputs[action_of(self.table, tree.moves[child])]
        normalise_priors(tree.nodes, node)
        return math.tanh(np.float64(outputs[self.value_output]))


class Session:
    """Runs functions of a position, as compiled code if it has a `form`, on one thread."""

    def __init__(self, encoding: Encoding, form: Compiled | None) -> None:
        self._encoding, self._form, self.is_compiled = encoding, form, form is not None
        self.write_inputs = form.helper if form else encoding.write
        self.table: MoveTable | dict[Any, int] = encoding.action_of
        if form:
            pairs = sorted((form.code(move), index) for move, index in encoding.action_of.items())
            self.table = MoveTable(*np.array(pairs, np.int64).T.copy())

    def guide(self, network: PackedNetwork) -> NetworkGuide:
        activations, encoding = new_activations(network), self._encoding
        inputs = activations.values[: encoding.size]
        return NetworkGuide(
            self.write_inputs, self.table, network, activations, inputs, encoding.actions
        )

    def tree(self, simulations: int) -> Tree:
        has_chance = hasattr(self._encoding.start, "is_chance")
        branching = self._encoding.actions + CHANCE_BRANCHING * has_chance
        return new_tree(simulations, branching, int_moves=bool(self._form))

    def move(self, stored: Any) -> Any:
        """Return the game's own form of a move that a tree holds."""
        return self._form.move(stored) if self._form else stored

    def bind(self, function: Callable[..., Result], *examples: Any) -> Callable[..., Result]:
        """Return the quickest version of a function of a position and arguments like these."""
        if not (form := self._form):
            return function
        fast, root = form.search(function, (form.state_kind, *map(typeof, examples))), form.root
        return lambda state, *arguments: fast(root(state), *arguments)


def in_session(
    task: Callable[[Session], Result], encoding: Encoding, state: State, compiled: bool = True
) -> Result:
    """Return `task(session)`. If compiled code has to stop, it is called again in plain Python."""
    return run_search(
        lambda form: task(Session(encoding, form)), state, encoding.helper, compiled, Role.ENCODING
    )
