"""Read a course from its folder."""
