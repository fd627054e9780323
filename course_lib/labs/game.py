"""Play any turn-based game against any player, or watch two players."""

import math
import time
from collections.abc import Sequence
from typing import Any

import pandas as pd
from PIL import Image

from course_lib.labs import controls
from course_lib.labs.board import BoardLab
from course_lib.labs.rosters import players_for
from course_lib.labs.thinking import Thinking
from course_lib.players.asking import Player, ask
from course_lib.search import SearchResult
from course_lib.search.speeds import left_plain
from course_lib.support.compiling import is_compiling
from course_lib.support.validation import one_of
from course_lib.views.boards.view import move_name
from course_lib.views.images import beside
from course_lib.views.reports import report_picture, search_report

YOU = "you"
SPEEDS = controls.rates("moves", 1, 3, 10) | {"flat out": math.inf}


class GameLab(BoardLab):
    """`first` and `second` are each "you", a name from the lab's menus, or your own function.

    A player's function is given the position, and returns a move or a SearchResult.
    """

    def __init__(
        self,
        start: Any,
        first: Player | str = YOU,
        second: Player | str | None = None,
        *,
        seed: int = 0,
        speed: str = "3 moves/s",
        playing: bool = False,
    ) -> None:
        super().__init__(start, seed, playing)
        self._players = self._roster()
        self._searches: dict[int, tuple[str, SearchResult | None, float]] = {}  # by ply
        self._just_one, self._due = False, 0.0
        usual = "medium" if "medium" in self._players else [*self._players][-1]
        seats = first, usual if second is None else second
        names = [self._enrolled(player) for player in seats]
        for turn in range(len(self._view.sides)):
            side = (self._side(0) + turn) % 2
            label = self._view.sides[side].partition(",")[0]
            self.knobs[f"side {side}"] = controls.menu(label, names[turn], [YOU, *self._players])
        self.knobs |= self._more_knobs()
        for knob in self.knobs.values():
            self._watch(knob, lambda _: self._stop_thinking())
        self._use_speeds(speed, SPEEDS)
        description = f"A game of {type(start).__name__}, beside what the machine thinks of it."
        self._open_board(description)

    @property
    def history(self) -> pd.DataFrame:
        """A row for the start, and one for each ply."""
        rows: list[Sequence[Any]] = [(0, "", "", None, 0, 0.0)]
        for ply, move in enumerate(self._moves):
            player, result, seconds = self._searches.get(ply, ("chance", None, 0.0))
            found = (result.value, result.nodes) if result else (None, 0)
            rows.append((ply + 1, player, move_name(self._states[ply], move), *found, seconds))
        return pd.DataFrame(rows, columns=["ply", "player", "move", "value", "nodes", "seconds"])

    def play(self, move: Any) -> None:
        self._catch_up()
        ply = len(self._moves)
        super().play(move)
        self._searches[ply], self._note = (YOU, None, 0.0), ""
        self.run()

    def run(self) -> None:
        self._just_one = False
        super().run()

    def pause(self) -> None:
        self._stop_thinking()
        super().pause()

    def undo(self) -> None:
        super().undo()
        if not self._awaits_person:
            self.pause()

    def _roster(self) -> dict[str, Player]:
        return players_for(self._start)

    def _more_knobs(self) -> dict[str, Any]:
        return {}

    def _enrolled(self, player: Player | str) -> str:
        if not callable(player):
            return one_of("player", player, [YOU, *self._players])
        name = getattr(player, "__name__", "your player").replace("<lambda>", "your player")
        while name == YOU or self._players.get(name, player) is not player:
            name += "'"
        self._players[name] = player
        return name

    def _name(self, ply: int) -> str:
        return self.knobs[f"side {self._side(ply)}"].value

    def _is_persons_turn(self, ply: int) -> bool:
        return self._name(ply) == YOU

    @property
    def _awaits_machine(self) -> bool:
        return not self._awaits_person and not self._states[-1].is_over()

    def _moved(self) -> None:
        self._stop_thinking()
        self._searches = {ply: s for ply, s in self._searches.items() if ply < len(self._moves)}
        self._due = time.perf_counter() + 1 / self._rate

    def _think(self, wait: float) -> bool:
        """Whether the machine has now made its move."""
        ply, state, rng = len(self._moves), self._states[-1], self._rng()
        player = self._players[self._name(ply)]
        thinking = self._thinking = self._thinking or Thinking(
            lambda: (ask(player, state, rng), left_plain())
        )
        if not thinking.is_done(wait) or time.perf_counter() < self._due:
            return False
        self._thinking = None
        result, plain = thinking.result()
        self._searches[ply] = self._name(ply), result, thinking.seconds
        if plain:
            self._note = f"Could not compile {plain}, so it runs as plain Python, which is slower."
        self._make(result.move)
        return True

    def _step(self) -> None:
        self._due = 0.0
        try:
            while self._awaits_machine and not self._think(0.05):
                self._still_alive()
        finally:
            self._stop_thinking()

    def _on_step(self) -> None:
        self._note = (
            "It is your move. To watch, choose a player for your side." * self._awaits_person
        )
        self.run()
        self._just_one, self._due = True, 0.0

    def _advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + self._work_seconds
        while (
            self._playing and self._awaits_machine and (left := deadline - time.perf_counter()) > 0
        ):
            if not self._think(left):
                return
            if self._just_one:
                self.pause()

    def _has_news(self) -> bool:
        """Nothing moves while it waits for a person."""
        is_busy = self._playing and self._awaits_machine
        return is_busy or self._dirty or bool(self._pending) or self._screen.needs_frame

    def _draw(self) -> Image.Image:
        seen = len(self._moves), self._states[-1], self._cursor, self._awaits_person
        return self._panel("all", seen, self._scene)

    def _scene(self) -> Image.Image:
        lines = ["No machine has moved yet."]
        for ply, (name, result, seconds) in sorted(self._searches.items(), reverse=True):
            if result:
                lines = search_report(name, self._states[ply], result, seconds)
                break
        return beside(self._board_picture(), report_picture(lines))

    def _status(self) -> str:
        ply = len(self._moves)
        if ending := self._ending():
            return f"{ending} Press Reset, or Undo."
        if self._awaits_person:
            side = f", as {self._view.sides[self._side(ply)]}" * (len(self._view.sides) > 1)
            return f"Your move{side}. {self._view.how} U undoes."
        if not self._playing:
            return f"{self._name(ply)} is to move. Press Run."
        if self._thinking and (spent := time.perf_counter() - self._thinking.started) > 0.5:
            doing = "being compiled, once only" if is_compiling() else "thinking"
            return f"{self._name(ply)} is {doing}: {spent:.0f} s. Pause stops it."
        return f"Ply {ply:,}."
