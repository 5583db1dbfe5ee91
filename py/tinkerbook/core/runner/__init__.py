"""Runs a student's code within limits, and says in plain words what went wrong."""
