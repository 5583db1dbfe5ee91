"""Judges a student's code against an exercise, and explains the verdict."""
