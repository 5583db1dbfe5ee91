"""Checks for faults in a course that parses: broken links, lost ids, unsolvable tasks and more."""
