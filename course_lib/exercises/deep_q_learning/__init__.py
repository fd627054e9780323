"""The exercises of lesson 23."""

from course_lib.exercises import collect

__all__ = collect(__name__)
