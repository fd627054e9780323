"""AlphaZero for any game: a player that searches with a network, and games of self-play."""

from course_lib.players.alphazero.player import AlphaZeroPlayer

__all__ = ["AlphaZeroPlayer"]
