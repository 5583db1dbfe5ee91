"""A download that fails names its cause."""

import ssl
import subprocess
from urllib.error import HTTPError, URLError

import pytest
import truststore

from tinkerbook.author.faults import SetupError
from tinkerbook.author.packages import distribution
from tinkerbook.author.runtime import fetch


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (URLError(ssl.SSLCertVerificationError(1, "no issuer")), "certificate was not accepted"),
        (HTTPError("", 503, "Unavailable", None, None), "answered 503"),
        (URLError(TimeoutError("timed out")), r"\(timed out\). Check your connection"),
    ],
)
def test_a_wheel_is_fetched_with_the_computers_certificates(tmp_path, monkeypatch, error, cause):
    def fail(address, timeout, context):
        assert isinstance(context, truststore.SSLContext)
        raise error

    monkeypatch.setattr(distribution, "urlopen", fail)
    monkeypatch.setattr(distribution, "entry_for", lambda _: {"file_name": "a-1.whl"})
    with pytest.raises(SetupError, match=cause):
        distribution.download_wheel("a", tmp_path)


@pytest.mark.parametrize(
    "said", [b"[SSL: CERTIFICATE_VERIFY_FAILED]", b"SELF_SIGNED_CERT_IN_CHAIN"]
)
def test_pip_and_npm_are_understood(tmp_path, monkeypatch, said):
    failed = subprocess.CompletedProcess([], 1, b"", said)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    with pytest.raises(SetupError, match="certificate was not accepted"):
        fetch.download_wheel("a", tmp_path)
    with pytest.raises(SetupError, match="cafile"):
        fetch.download_from_npm("a", "a", tmp_path)
