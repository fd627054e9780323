"""The chess lab in real JupyterLab: from a slider's move to the engine's new opinion on screen.

python -m benchmarks.chess_lab
"""

import tempfile
from pathlib import Path
from statistics import median

from tests.browser.driver import Notebook, Server, chromium

LAB = """from course_lib.games.chess import after_moves
from course_lib.labs import ChessLab
ChessLab(after_moves("e4 e5 Qh5 Nc6"), depth={})"""

# The strip of the picture that is watched holds the evaluation's terms.
DELAYS = """async (handle) => {
  const context = document.querySelector(".gamelab canvas").getContext("2d");
  const terms = () => context.getImageData(540, 220, 120, 60).data.join();
  const delays = [];
  for (let press = 0; press < 12; press++) {
    await new Promise((wake) => setTimeout(wake, 600));
    const [before, pressed] = [terms(), performance.now()];
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    while (terms() === before) await new Promise(requestAnimationFrame);
    delays.push((performance.now() - pressed) / 1000);
  }
  return delays;
}"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as page,
    ):
        for depth in (3, 6):
            notebook = Notebook(page.new_page(), server, cells=[LAB.format(depth)])
            notebook.run_all()
            delays = notebook.lab().handle("table weight").evaluate(DELAYS)
            print(f"Depth {depth}: median {median(delays):.2f} s, worst {max(delays):.2f} s")
            notebook.close()
