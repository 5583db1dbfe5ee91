"""Every mark that a plot can draw, and the figures and colour scales that go with them.

The `__init__.py` above this folder says which of them every page loads, and which are downloaded
only with a lesson that names them. docs/maintaining/new-mark.md tells how to add one.
"""
