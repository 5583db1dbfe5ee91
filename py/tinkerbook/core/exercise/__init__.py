"""What an author declares in an exercise.py: functions, cases, mistakes and hints."""
