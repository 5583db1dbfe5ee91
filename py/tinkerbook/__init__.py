"""What a lesson imports."""

from .core.exercise.model import Exercise

__all__ = ["Exercise"]
