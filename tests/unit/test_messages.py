"""Messages are defined once, in Python, and their types cost a student nothing."""

from typing import TypedDict

import pytest

from support.sites import ROOT
from tinkerbook.author.runtime.packs import paths_in, prepare_runtime


def test_no_page_downloads_the_types_of_messages_to_start():
    paths = paths_in((prepare_runtime().packs / "modules.pack").read_bytes())
    loaded = [path.rpartition("/")[2] for path in paths if "/core/messages/" in path]
    assert loaded == ["__init__.pyc"], "Import a message's type under `if TYPE_CHECKING:`."


@pytest.fixture
def translator(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from generate_messages import Translator

    return Translator()


def test_a_field_keeps_its_type_its_note_and_whether_it_is_optional(translator):
    class Sample(TypedDict, total=False):
        spans: list[tuple[int, float] | None]

    written = translator.declaration("Sample", Sample, {"spans": "Where."})
    assert written == (
        "export interface Sample {\n/** Where. */\nspans?: ([number, number] | null)[];\n}"
    )


@pytest.mark.parametrize("hint", [set[str], bytes, dict[int, str]])
def test_a_type_that_json_would_not_keep_is_refused(translator, hint):
    with pytest.raises(TypeError, match="A message cannot hold"):
        translator.type_of(hint)
