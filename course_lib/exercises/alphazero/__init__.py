"""The exercises of lesson 25."""

from course_lib.exercises import collect

__all__ = collect(__name__)
