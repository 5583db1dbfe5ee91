"""The one colour system of prose and plots. The style sheet gives each name a value per theme."""

from typing import Literal, get_args

from ..faults import no_such

Color = Literal["blue", "orange", "green", "purple", "red", "grey", "ink"]
"""This is the type of a colour's name, for use in annotations.

The names are "blue", "orange", "green", "purple", "red", "grey" and "ink", which is the colour of
the page's text. Each has a shade for the light theme and one for the dark.
"""
PALETTE: tuple[Color, ...] = get_args(Color)


def checked(color: str | None) -> str | None:
    if color is not None and color not in PALETTE:
        raise no_such("colour", color, PALETTE)
    return color
