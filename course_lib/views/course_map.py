"""The lessons, and which leads to which."""

from matplotlib.figure import Figure

from course_lib.views.pen import Pen, as_figure
from course_lib.views.style import GREEN, NIGHT, ORANGE, PALE, PURPLE, SKY, STONE

# Each lesson's number, title, game, the lessons that it builds on, and its row and column.
UNITS = {
    ("Evolution", ORANGE): (
        (1, "Cellular automata", "Life", (), 0, 0),
        (2, "Genetic algorithms", "lander", (), 1, 0),
        (3, "Memetic algorithms", "lander", (2,), 0, 1),
        (4, "Evolving heuristics", "Tetris", (2,), 1, 1),
        (5, "Evolution strategies", "Tetris", (4,), 1, 2),
    ),
    ("Search", SKY): (
        (6, "Minimax", "Connect Four", (), 3, 0),
        (7, "Alpha-beta", "Connect Four", (6,), 2, 1),
        (8, "Evaluation functions", "chess", (7,), 2, 2),
        (9, "Iterative deepening", "Slider", (7,), 3, 2),
        (10, "Expectimax", "Pig, 2048", (6,), 3, 1),
        (11, "Monte Carlo search", "Slider, Connect Four", (6,), 4, 1),
    ),
    ("Learning", GREEN): (
        (12, "Learning from games", "Slider", (6,), 5, 0),
        (13, "TD-Leaf", "Slider", (7, 12), 5, 1),
        (14, "Neuroevolution", "Rainbow Climb", (2,), 6, 0),
        (15, "Coevolution", "Connect Four", (6, 14), 6, 1),
        (16, "NEAT", "XOR, lander", (14,), 7, 1),
        (17, "Battle bots", "battle", (16,), 7, 2),
    ),
    ("Capstone", PURPLE): ((18, "Tournaments", "your own agent", (7,), 8, 0),),
}
LEFT, ACROSS, DOWN, BOX = 110, 262, 54, (214, 44)  # pixels


def draw_course_map() -> Figure:
    """An arrow leads from a lesson to one that builds on it. One in another unit is named."""
    pen = Pen(LEFT + 3 * ACROSS - 30, 9 * DOWN + 14 * len(UNITS) + 4)
    for unit, ((name, colour), lessons) in enumerate(UNITS.items()):
        places = {n: (LEFT + ACROSS * c, 36 + DOWN * r + 14 * unit) for n, *_, r, c in lessons}
        pen.text(14, min(y for _, y in places.values()), name, 16, colour, "lm")
        for number, title, game, needs, *_ in lessons:
            x, y = places[number]
            for left, level in (places[each] for each in needs if each in places):
                pen.line((left + BOX[0], level), (x - 14, y), colour, 1.5)
                pen.arrow(x - 9, y, 7, (1, 0), colour)
            afar = "".join(f"; after {each:02}" for each in needs if each not in places)
            pen.box((x, y - BOX[1] / 2, x + BOX[0], y + BOX[1] / 2), NIGHT, STONE)
            pen.text(x + 10, y - 8, f"{number:02}  {title}", 14, colour, "lm")
            pen.text(x + 38, y + 10, game + afar, 12, PALE, "lm")
    return as_figure({"": pen.picture()}, 9)
