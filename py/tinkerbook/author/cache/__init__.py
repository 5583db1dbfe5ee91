"""The user's cache of build results: where it is, and when old entries are deleted."""
