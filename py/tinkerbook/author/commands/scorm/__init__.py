"""`scorm`: pack lessons for a learning management system, as SCORM 1.2."""

import zipfile
from collections.abc import Collection
from pathlib import Path

from ...cache.folders import SHELL, digest
from ...lesson.templates import environment
from ...reading.catalogue import base_language
from ...records.compiled import Files, Site
from ...runtime.host import Host
from ...site.outline import outline_of
from ..build import build_site
from .steps import steps_of

_OF_NO_USE = (".nojekyll", "404.html")
_PLAYERS_WORDS = ("score", "sent", "not_sent", "stale", "refused", "no_credit", "no_lms")
_COMPRESSED = (".pack", ".zst", ".woff2", ".png", ".jpg", ".whl")


def pack_scorm(root: Path, host: Host, only: Collection[str] = ()) -> Site:
    site = build_site(root, host, only, offline=False, packed=True)
    course, lessons = site.course, list(site.lessons)
    outline = outline_of(course, site.lessons, base_language(course.settings.language))
    start = f"{lessons[0].id}/index.html" if len(lessons) == 1 else "index.html"
    words = {key: course.words[f"lms.{key}"] for key in _PLAYERS_WORDS}
    packed = {
        "course": course.settings.id,
        "start": start,
        "steps": steps_of(outline),
        "words": words,
    }
    jinja = environment(course.words)
    jinja.globals |= {"title": _title(site), "language": course.settings.language}

    files = {name: file for name, file in site.files.items() if name not in _OF_NO_USE}
    files["player.js"] = SHELL / "player.js"
    files["launch.html"] = jinja.get_template("launch.html").render(packed=packed).encode()
    identifier = f"tinkerbook-{digest(course.settings.id, *sorted(only))}"
    manifest = jinja.get_template("imsmanifest.xml").render(id=identifier, files=sorted(files))
    site.files = files | {"imsmanifest.xml": manifest.encode()}
    return site


def _title(site: Site) -> str:
    first, *others = site.lessons
    if not others:
        return f"{first.code} {first.settings.title}"
    if all(lesson.chapter is first.chapter for lesson in others):
        return f"{first.chapter.code} {first.chapter.settings.title}"
    return site.course.settings.title


def write_zip(files: Files, out: Path) -> None:
    """The same files give the same bytes."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(files.items()):
            data = content if isinstance(content, bytes) else content.read_bytes()
            method = zipfile.ZIP_STORED if name.endswith(_COMPRESSED) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method)
