from course_lib.games.chess.state import Chess
