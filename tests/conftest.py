import pytest
from hypothesis import settings

from tinkerbook.author.catalogue import load_words
from tinkerbook.core import words

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    words.use(load_words("en"))
