"""`python build.py upgrade`. docs/maintaining/upgrading.md describes it."""
