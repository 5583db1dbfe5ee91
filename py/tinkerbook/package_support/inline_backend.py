"""Matplotlib's backend here: `plt.show()` puts the figures among what the run has printed."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ..core.runner import additions


class FigureManager(FigureManagerBase):  # type: ignore[misc]
    def show(self) -> None:
        additions.display(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        additions.current.show_the_rest()


class FigureCanvas(FigureCanvasAgg):  # type: ignore[misc]
    manager_class = FigureManager
