"""Look up the interface's text by key, in the language that the build chose."""

from collections.abc import Mapping

_catalogue: dict[str, str] = {}


def use(catalogue: Mapping[str, str]) -> None:
    _catalogue.clear()
    _catalogue.update(catalogue)


def say(key: str, /, **slots: object) -> str:
    """The words for `area.key`, with each {slot} filled."""
    return _catalogue[key].format(**slots)
