"""Finds the cause of a failure, as a small edit to the student's code that makes it pass."""
