"""Every kind of page, control and mark, for everyone."""

import pytest

from support.access import audit
from support.deploys import LESSON, deploy
from support.full_only import fuller


@pytest.mark.parametrize("path", [LESSON, *fuller("", "licences/", "demo/marks/")])
def test_page(student, server, path):
    server.sites["/c/"] = deploy()
    audit(student.page, f"{server.origin}/c/{path}")
