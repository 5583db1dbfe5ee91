import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from support.authoring import course, tinkerbook
from tinkerbook.author.commands.scorm.steps import steps_of
from tinkerbook.author.faults import SetupError
from tinkerbook.author.records.outline import LessonOutline, Outline, Step

NAMES = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}


def test_the_manifest_is_at_the_root_and_lists_every_file(tmp_path):
    title = 'Café <b> & "co"'
    files = {"c/chapter.md": f"+++\ntitle = '{title}'\n+++\n"}
    files |= {f"{name}/lesson.md": '+++\ntitle = "T"\n+++\n' for name in ("c/2-b", "d/1-a")}
    root = course(tmp_path / "course", files | {"d/chapter.md": files["c/2-b/lesson.md"]})
    tinkerbook("scorm", root, "--only", "c", "--out", tmp_path / "c.zip")

    with zipfile.ZipFile(tmp_path / "c.zip") as archive:
        names = set(archive.namelist())
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        (listing,) = (name for name in names if "outline" in name)
        assert Outline.model_validate_json(archive.read(listing)).is_partial
    listed = {unquote(each.get("href")) for each in manifest.iterfind(".//file", NAMES)}
    assert listed == names - {"imsmanifest.xml"}
    assert {"c/a/index.html", "c/b/index.html"} <= names
    assert not {"d/a/index.html", "sw.js"} & names
    item, resource = manifest.find(".//item", NAMES), manifest.find(".//resource", NAMES)
    assert item.get("identifierref") == resource.get("identifier") and resource.get("href") in names
    assert item.findtext("title", namespaces=NAMES) == f"C {title}"
    assert manifest.findtext(".//schemaversion", namespaces=NAMES) == "1.2"


def outline(tasks, **lesson):
    lesson = LessonOutline(**{"id": "c/a", "number": "1", "title": "T", "tasks": tasks} | lesson)
    return Outline(title="T", language="en", lessons=[lesson])


def test_a_renamed_step_keeps_its_old_code_too():
    [old] = steps_of(outline([Step(id="x", text="")]))
    [new] = steps_of(outline([Step(id="y", text="", formerly=["x"])], id="d/b", formerly=["c/a"]))
    assert old["codes"][0] in new["codes"][1:]


def test_more_steps_than_an_lms_keeps_are_refused():
    with pytest.raises(SetupError, match="room for 819"):
        steps_of(outline([Step(id=str(n), text="") for n in range(820)]))
