"""What the first cell of every lesson does."""

from typing import Any


def prepare() -> None:
    """Give figures the course's look, and show a line whenever code is being compiled."""
    from IPython.display import display

    from course_lib.support.compiling import announce_compiling
    from course_lib.support.garbage import spare_the_libraries
    from course_lib.views import use_style

    showing: list[Any] = []

    def say(text: str | None) -> None:
        if text:
            showing.append(display({"text/plain": text}, raw=True, display_id=True))
        elif showing and (line := showing.pop()):
            line.update({"text/plain": ""}, raw=True)

    use_style()
    announce_compiling(say)
    spare_the_libraries()
