"""Where the course's own files are."""

from pathlib import Path

COURSE_FILES = ("notebooks/[0-9][0-9]_*.ipynb", "solutions/[0-9][0-9]_*.ipynb", "data/**/*.*")
# What else `python launch.py` needs, beside the library and requirements/.
STARTERS = ("launch.py", "pyproject.toml", "hatch_build.py", "environment.yml", "LICENSE")


def course_root() -> Path:
    """The folder with notebooks/, solutions/ and data/: inside a wheel, or else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_course" if (package / "_course").is_dir() else package.parent
