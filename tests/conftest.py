import pytest
from hypothesis import settings

from support.sites import shared_host
from tinkerbook.author.reading.catalogue import load_words
from tinkerbook.core import words

pytest_plugins = [
    "support.browser_fixtures",
    "support.distribution",
    "support.other_engines",
    "support.reports",
]

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def shard(text):
    number, count = map(int, text.split("/"))
    if not 1 <= number <= count:
        raise ValueError(text)
    return number, count


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Also run the tests marked `full`.")
    parser.addoption("--shard", type=shard, default=(1, 1), help="Run one part, such as 1/4.")


def pytest_collection_modifyitems(config, items):
    number, count = config.getoption("shard")
    wanted = [i for i in items if config.getoption("full") or not i.get_closest_marker("full")]
    chosen = wanted[number - 1 :: count]
    config.hook.pytest_deselected(items=list(set(items) - set(chosen)))
    items[:] = chosen


@pytest.fixture(autouse=True)
def english():
    words.use(load_words("en"))


@pytest.fixture(scope="session")
def host():
    return shared_host()
