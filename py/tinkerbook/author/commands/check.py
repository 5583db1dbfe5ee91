"""`check`: compile a course, then run its solutions and snippets to find faults."""

from collections.abc import Collection
from pathlib import Path

from ..checks.proof import check_site
from ..checks.terms import warnings_about_terms
from ..faults import Faults
from ..records.compiled import Site
from ..runtime.host import Host
from .build import compile_course


def check_course(root: Path, host: Host, only: Collection[str] = ()) -> Site:
    """Raises CourseError with the faults of building and of proving, together."""
    faults = Faults()
    site = Site(*compile_course(root, host, only, faults), files={})
    with faults.collected():
        check_site(site, host)
    faults.raise_if_any()
    site.course.warnings += warnings_about_terms(site.course, site.lessons)
    return site
