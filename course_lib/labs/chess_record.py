"""The chess lab's score sheet: paste, load, save, flip, and go back and forward."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from course_lib.games.chess import Chess, Game, find_move, parse_pgn, write_pgn
from course_lib.games.chess.notation import parse_positions
from course_lib.games.chess.pgn import following
from course_lib.labs import controls
from course_lib.labs.board import BoardLab
from course_lib.support.files import FilePath, decoded, parse_file
from course_lib.views.boards.chess import ChessView

LOOKS_LIKE_FEN = re.compile(r"\W*\w+/\w+/|#")


class ChessBoardLab(BoardLab):
    """Undo and Reset keep the later moves, for Forward, until another move is made."""

    def __init__(self, start: Chess | Game | str | None, seed: int, playing: bool) -> None:
        game = _games_in(start)[0] if isinstance(start, str) else start or Chess()
        if not isinstance(game, Chess | Game):
            raise ValueError(f"Start from a Chess position, a FEN or a Game, not {start!r:.60}.")
        self._record = game if isinstance(game, Game) else Game((), game)
        super().__init__(self._record.start, seed, playing)
        self._view: ChessView = ChessView()
        self._games: list[Game] = []
        self._chooser = controls.menu("game", "", [""])
        self._chooser.layout.display = "none"
        self._chooser.observe(lambda change: self._later(self._chosen), "index")

    @property
    def game(self) -> Game:
        """The whole score sheet, with any moves that Forward would play."""
        self._catch_up()
        return self._record

    def play(self, move: Any) -> None:
        """Make a move, as two clicks do. It may be written "Nf3" or "g1f3"."""
        super().play(find_move(self.state, move) if isinstance(move, str) else move)

    def forward(self) -> None:
        """As far as Undo went back: to the next choice that is a person's, if any will be."""
        for move in self.game.moves[len(self._moves) :][:2]:
            self.pause()
            self._make(move)
            if self._awaits_person or not self._is_persons_turn(len(self._moves) - 1):
                break

    def flip(self) -> None:
        self._view.flipped, self._dirty = not self._view.flipped, True
        self._loop.wake()

    def paste(self, text: str) -> None:
        """A move, a FEN, or a game in PGN. After a fault, all is as it was."""
        if re.fullmatch(r"\s*[^\s/.]+\s*", text) and text.strip() not in ("*", "1-0", "0-1"):
            self.play(text)
        else:
            self._offer(_games_in(text))

    def load(self, path: FilePath) -> None:
        """A file of games (PGN), or of positions (FEN or EPD). A menu then lists them."""
        self._offer(parse_file(path, _games_in))

    def save(self, path: FilePath | None = None) -> Path:
        write_pgn(target := self._target(path, "game.pgn"), self._record)
        return target

    def _record_tools(self) -> Sequence[Any]:
        box = controls.text_box("move or FEN", "")
        box.placeholder, box.layout.flex = "Type a move, or paste a FEN or PGN. Then Enter.", "1"
        upload = widgets.FileUpload(accept=".pgn,.fen,.epd,.txt", description="Load PGN")
        upload.layout.width = "132px"

        def typed(text: str) -> None:
            if text.strip():
                self.paste(text)
                box.value = ""

        def uploaded(files: Sequence[Any]) -> None:
            for file in files:
                upload.value = ()
                self._offer(_games_in(decoded(bytes(file["content"]), file["name"])))

        self._watch(box, self._forgiving(typed))
        self._watch(upload, self._forgiving(uploaded))
        return box, upload, self._chooser, self._save_button("Save PGN", self.save)

    def _board_tools(self) -> Sequence[Any]:
        return (
            controls.button("Forward", "forward", lambda: self._later(self.forward)),
            controls.button("Flip", "retweet", lambda: self._later(self.flip)),
            controls.button("New game", "plus", lambda: self._later(lambda: self._offer([Game()]))),
        )

    def _forgiving(self, action: Callable[[Any], None]) -> Callable[[Any], None]:
        """What was typed or loaded is at fault, and not the learner's code."""

        def attempt(value: Any) -> None:
            try:
                action(value)
            except ValueError as fault:
                self.error = str(fault)

        return attempt

    def _offer(self, games: list[Game]) -> None:
        self._catch_up()
        self._games = games
        self._chooser.options = [f"{n}. {_title(game)}" for n, game in enumerate(games, 1)]
        self._chooser.index = 0
        self._chooser.layout.display = None if len(games) > 1 else "none"
        self._show(0)

    def _chosen(self) -> None:
        if self._chooser.index not in (None, self._shown):
            self._show(self._chooser.index)

    def _show(self, index: int) -> None:
        self._shown, self._record, self.error = index, self._games[index], ""
        self._start, self._states = self._record.start, self._record.states()
        self._moves = list(self._record.moves)
        self._loaded()
        self._throw_dice()

    def _make(self, move: Any) -> None:
        self._states.append(following(self._states[-1], move))
        self._moves.append(move)
        if self._record.moves[: len(self._moves)] != tuple(self._moves):
            self._record = Game(tuple(self._moves), self._start)  # the old tags are no longer true
        self.error = ""
        self._throw_dice()

    def _ending(self) -> str:
        ending = super()._ending()
        return ending and f"{ending[:-1]}, by {self._states[-1].ending()}."

    def _loaded(self) -> None:
        """Another game is about to be shown."""


def _games_in(text: str) -> list[Game]:
    if LOOKS_LIKE_FEN.match(text.lstrip()):
        problems = parse_positions(text)
        return [Game((), p.state, {"Event": p.operations.get("id", "?")}) for p in problems]
    return parse_pgn(text)


def _title(game: Game) -> str:
    if "White" in game.tags:
        return f"{game.tags['White']:.25} – {game.tags.get('Black', '?'):.25}"
    return f"{game.tags.get('Event', '?'):.40}".strip("?")
