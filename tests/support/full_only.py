"""Test parameters that only `--full` runs."""

import pytest


def fuller(*cases):
    """Parameters that run only under `--full`."""
    return [
        pytest.param(*(case if isinstance(case, tuple) else [case]), marks=pytest.mark.full)
        for case in cases
    ]
