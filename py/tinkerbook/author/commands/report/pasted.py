"""Recover a progress file that was pasted into an LMS's text box, and so comes inside HTML."""

import html
import json
import re

from bs4 import BeautifulSoup, ParserRejectedMarkup


def pasted_file(content: bytes, kind: str) -> object:
    """The one file of this kind among any mark-up and other words. Raises ValueError."""
    text = content.decode(json.detect_encoding(content))
    try:
        # A plain text box escapes nothing, so there `a<b` in a student's code is no tag.
        return _file_in(html.unescape(text), kind)
    except ValueError:
        return _file_in(_without_tags(text), kind)


def _without_tags(page: str) -> str:
    try:
        return BeautifulSoup(f"<body>{page}", "html.parser").get_text()
    except ParserRejectedMarkup as error:
        raise ValueError(error) from error


def _file_in(text: str, kind: str) -> object:
    # An editor keeps indentation as no-break spaces.
    text = text.replace("\xa0", " ")
    (start,) = re.finditer(rf'\{{\s*"kind":\s*"{kind}"', text)
    return json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
