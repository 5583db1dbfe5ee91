"""The Jinja environment that renders the site's templates, with syntax highlighting."""

from collections.abc import Mapping

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...core.exercise.function import TIME_LIMIT
from ..cache.folders import SHELL, cache_folder


def highlight(source: str, language: str = "python") -> Markup:
    # Imported here because a rebuild of an unchanged lesson has no use for Pygments.
    import pygments
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language, stripnl=False)
    return Markup(pygments.highlight(source, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n"))


def environment(words: Mapping[str, str]) -> Environment:
    compiled = cache_folder() / "templates"
    compiled.mkdir(exist_ok=True)
    jinja = Environment(
        loader=FileSystemLoader(SHELL / "templates"),
        bytecode_cache=FileSystemBytecodeCache(str(compiled)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals["say"] = lambda key, **slots: words[key].format(**slots)
    jinja.globals["time_limit"] = TIME_LIMIT
    jinja.filters["highlight"] = highlight
    return jinja
