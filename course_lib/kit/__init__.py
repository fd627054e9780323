"""Start, check, build, hand out and mark the course.

Heavy libraries are imported where they are used: a start must be quick, and the doctor must
run when they are broken.
"""

from course_lib.kit.checkup import doctor
from course_lib.kit.notebook import prepare
from course_lib.kit.progress import progress

__all__ = ["doctor", "prepare", "progress"]
