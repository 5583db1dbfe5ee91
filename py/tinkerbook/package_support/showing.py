"""Show Matplotlib's figures and pandas' data frames as a notebook does."""

import base64
import io
import sys
from typing import Any

from ..core.markup import Html, tag
from ..core.runner import additions
from ..core.words import say
from .advice import advice_on
from .styled_table import styled_table

# A figure is drawn finer than it is shown, so that it is sharp on a dense screen.
_SHOWN_DPI, _DRAWN_DPI = 100, 150
_MOST_PIXELS = 1800


def _is_a(value: Any, module: str, name: str) -> bool:
    """`isinstance` that imports nothing. If the module is not loaded, no value has its class."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


class PackageAdditions(additions.Additions):
    def picture_of(self, value: Any) -> Html | None:
        if _is_a(value, "matplotlib.figure", "Figure"):
            return _figure(value)
        if _is_a(value, "pandas", "DataFrame") and (table := value._repr_html_()):
            return tag("div", Html(table), class_="shown data-frame", tabindex="0")
        if _is_a(value, "pandas.io.formats.style", "Styler"):
            return tag(
                "div", Html(styled_table(value)), class_="shown data-frame styled", tabindex="0"
            )
        return None

    def is_worth_showing(self, value: Any) -> bool:
        first = value[0] if isinstance(value, list | tuple) and value else value
        drawn = [("matplotlib.artist", "Artist"), ("seaborn.axisgrid", "_BaseGrid")]
        is_figure = _is_a(value, "matplotlib.figure", "Figure")
        return is_figure or not any(_is_a(first, *kind) for kind in drawn)

    def show_the_rest(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                figure = pyplot.figure(number)
                is_blank = not (figure.axes or figure.artists or figure.texts or figure.images)
                if not (is_blank or vars(figure).get("_is_shown")):
                    additions.display(figure)
                pyplot.close(figure)

    def advice_on(self, error: BaseException, last_line: str) -> str | None:
        return advice_on(error, last_line)


def _figure(figure: Any) -> Html:
    dpi = min(_DRAWN_DPI, _MOST_PIXELS / max(figure.get_size_inches()))
    file = io.BytesIO()
    quickly = {"compress_level": 3}
    figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight", pil_kwargs=quickly)
    # A later change makes it worth showing again.
    figure._is_shown = True
    figure.stale_callback = lambda changed, _: setattr(changed, "_is_shown", False)
    png = file.getvalue()
    width, height = (round(int.from_bytes(png[at : at + 4]) * _SHOWN_DPI / dpi) for at in (16, 20))
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = tag("img", src=source, alt=_described(figure), width=width, height=height)
    return tag("div", image, class_="shown figure")


def _described(figure: Any) -> str:
    labels = [figure.get_suptitle()]
    for axes in figure.axes:
        labels += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    words = ", ".join(dict.fromkeys(filter(None, labels)))
    return say("packages.figure_of", words=words[:300]) if words else say("packages.figure")
