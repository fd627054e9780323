"""Ways for other programs to use ours. `gamelab uci` is the way in to the chess engine."""

__all__: list[str] = []
