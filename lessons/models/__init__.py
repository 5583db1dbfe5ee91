"""The mathematics that the lessons share. No display code."""
