import pytest

from tinkerbook.author.runtime.host import Host


@pytest.fixture(scope="session")
def host():
    with Host() as host:
        yield host
