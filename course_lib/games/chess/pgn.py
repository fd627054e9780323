"""Games in Portable Game Notation.

python-chess skips what it does not understand, so that the German "Sf3" would be a pawn's move,
and it ends a game at any blank line. So the text is cut into words here, and it reads each move.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import starmap

from course_lib.games.chess.fen import START
from course_lib.games.chess.notation import as_board, push
from course_lib.games.chess.position import turned
from course_lib.games.chess.state import Chess
from course_lib.support.files import MAX_TEXT_BYTES, FilePath, parse_file, write_atomically

MAX_GAMES, MAX_PLIES = 1000, 20_000
PASS = 0  # never legal, but a record has "--" or "Z0" where a move was left out
RESULTS = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "½-½": "1/2-1/2", "*": "*"}
_WORD = re.compile(
    r"""\[\s*(?P<tag>\w+)\s+["“](?P<value>[^\n]{0,2000}?)["”]\s*\]
    | \{[^}]*(?P<closed>\})? | ;[^\n]* | ^%[^\n]*        # comments
    | \$\d+ | [!?]+ | e\.p\. | \d+\s?[.…]+ | [.…]+       # remarks, and move numbers
    | (?P<word>[()] | [^\s(){;$!?]+ | \$)""",
    re.VERBOSE | re.MULTILINE,
)
_VERDICT = re.compile(r"[1-9]\d*|(?!--)[-+=/±∓∞⩲⩱]+|N")  # a bare move number, or a sign like +/-


@dataclass(frozen=True)
class Game:
    """The main line. Comments and variations are not kept."""

    moves: tuple[int, ...] = ()
    start: Chess = field(default_factory=Chess)
    tags: Mapping[str, str] = field(default_factory=dict)

    def states(self) -> list[Chess]:
        """The start, and the position after each ply."""
        states = [self.start]
        for move in self.moves:
            states.append(following(states[-1], move))
        return states

    def pgn(self) -> str:
        import chess.pgn

        game = chess.pgn.Game()
        game.setup(board := as_board(self.start))
        tags = dict(game.headers) | {
            k: v for k, v in self.tags.items() if k not in ("FEN", "SetUp")
        }
        if (last := self.states()[-1]).is_over() and tags["Result"] == "*":
            winner = "1-0" if last.player() else "0-1"
            tags["Result"] = winner if last.outcome() else "1/2-1/2"
        game.headers["Result"] = RESULTS.get(tags["Result"], "*")
        names = (self.start.move_name(move) if move != PASS else "0000" for move in self.moves)
        game.add_line(map(board.push_uci, names))
        moves = game.accept(chess.pgn.StringExporter(headers=False))
        return "".join(starmap(_tag_line, tags.items())) + f"\n{moves}\n"


def _tag_line(name: str, value: str) -> str:
    """Not every release of python-chess escapes a quotation mark."""
    if not re.fullmatch(r"\w+", name):
        raise ValueError(f"A tag's name is one word, such as Event, and not {name!r:.30}.")
    escaped = re.sub(r'(["\\])', r"\\\1", " ".join(str(value).split()))
    return f'[{name} "{escaped}"]\n'


def following(state: Chess, move: int) -> Chess:
    """`state.play(move)`, except that a record may have a PASS in it."""
    if move != PASS or state.is_check():
        return state.play(move)
    return Chess(turned(state.position), state.clock + 1, state.number + state.player())


def read_pgn(path: FilePath) -> list[Game]:
    return parse_file(path, parse_pgn)


def write_pgn(path: FilePath, games: Game | Iterable[Game]) -> None:
    texts = (game.pgn() for game in ([games] if isinstance(games, Game) else games))
    write_atomically(path, "\n".join(texts).encode())


def parse_pgn(text: str) -> list[Game]:
    if not isinstance(text, str) or len(text) > MAX_TEXT_BYTES:
        raise ValueError(f"PGN is text, of up to {MAX_TEXT_BYTES:,} characters.")
    found = []
    for tags, words in _games(re.sub("[\ufeff\x1a]", " ", text.replace("\r", "\n"))):
        found.append((tags, words))
        if len(found) > MAX_GAMES or len(words) > MAX_PLIES:
            raise ValueError(f"The most is {MAX_GAMES:,} games of {MAX_PLIES:,} plies. Split it.")
    if not found:
        raise ValueError('There is no game in it. PGN looks like: [Event "?"] 1. e4 e5 2. Nf3')
    return [_replayed(number, *game) for number, game in enumerate(found, 1)]


def _games(text: str) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Each game's tags, and the words of its main line."""
    tags, words, depth = dict[str, str](), list[str](), 0
    for found in _WORD.finditer(text):
        tag, word = found["tag"], (found["word"] or "").replace("–", "-")
        if found[0].startswith("{") and not found["closed"]:
            raise ValueError(f"The comment {found[0]!r:.30} has no closing }}.")
        if tag and depth:
            break
        if tag:
            if words or tag in tags:  # the last game had no result after it
                yield tags, words
                tags, words = {}, []
            tags[tag] = re.sub(r'\\(["\\])', r"\1", found["value"])
        elif word in ("(", ")"):
            depth += 1 if word == "(" else -1
            if depth < 0:
                break
        elif word in RESULTS and not depth:
            yield {"Result": RESULTS[word]} | tags, words
            tags, words = {}, []
        elif word and not depth and not _VERDICT.fullmatch(word):
            words.append(word.removesuffix("e.p."))
    if depth:
        raise ValueError("The ( and ) round its variations do not pair up.")
    if tags or words:
        yield tags, words


def _replayed(number: int, tags: dict[str, str], words: list[str]) -> Game:
    try:
        if tags.get("Variant", "").lower() not in ("", "standard", "chess", "from position"):
            raise ValueError(f"it is {tags['Variant']!r:.30}, and only ordinary chess is played.")
        board = as_board(start := Chess.parse(tags.get("FEN") or START))
        return Game(tuple(push(board, word, may_pass=True) for word in words), start, tags)
    except ValueError as fault:
        raise ValueError(f"Game {number}: {fault}") from None
