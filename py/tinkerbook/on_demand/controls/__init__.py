"""The drawing pad and the grid of numbers."""
