"""The exercises of lesson 24."""

from course_lib.exercises import collect

__all__ = collect(__name__)
