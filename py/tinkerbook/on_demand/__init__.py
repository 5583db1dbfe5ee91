"""Fields that only some labs use: training, the drawing pad and the grid of numbers.

They are left out of the runtime that every page downloads. The build adds them to the pack of each
lesson whose Python names one.
"""
