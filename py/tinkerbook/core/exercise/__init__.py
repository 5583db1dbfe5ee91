"""Exercises: what an author declares, and how a student's functions are graded against it."""
