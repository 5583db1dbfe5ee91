"""Build a course. Every page is read and rendered before anything is written."""

from collections.abc import Collection
from pathlib import Path

from ..checks.links import check_links
from ..checks.renames import check_renames
from ..faults import Faults, SetupError
from ..lesson.cached import compile_cached
from ..reading.catalogue import base_language
from ..reading.course import Course, Lesson, read_course
from ..reading.files import suggestion
from ..records.compiled import Compiled, Files, Site
from ..runtime.host import Host
from ..site.assets import add_hashed, add_runtime, add_shell, licences, numpy_signatures
from ..site.credits import notebook_with_credits
from ..site.glossary import Glossary
from ..site.installable import add_manifest
from ..site.left_out import without_links_to_the_rest
from ..site.offline import add_service_worker
from ..site.outline import outline_of
from ..site.packages import add_packages
from ..site.pages import Pages
from ..site.review import add_review
from ..site.scratch import add_scratch
from ..site.search import add_search


def build_site(
    root: Path,
    host: Host,
    only: Collection[str] = (),
    *,
    offline: bool = True,
    packed: bool = False,
) -> Site:
    """Raises CourseError with every fault. `only` limits the build to some lessons or chapters.

    A site that is `packed` runs inside an LMS.
    """
    faults = Faults()
    course, lessons = compile_course(root, host, only, faults)
    faults.raise_if_any()
    # In an LMS the links stay, and tell the student that the lesson is not in the package.
    if not packed:
        lessons = without_links_to_the_rest(course, lessons)

    files: Files = {".nojekyll": b"", **course.branding.files}
    shell = add_shell(files)
    runtime = add_runtime(files, shell["worker.ts"][0])
    on_demand = {"numpy": add_hashed(files, "assets", "numpy.json", numpy_signatures(host))}
    on_demand["steps"] = shell["steps.css"][0]
    outline = outline_of(course, lessons, base_language(course.settings.language))
    outline.is_partial = bool(only)
    on_demand["outline"] = add_hashed(files, "assets", "outline.json", outline.as_json())
    glossary = Glossary(lessons)
    on_demand["search"] = add_search(files, course, lessons, glossary, outline.language)
    shared = {"runtime": runtime, "assets": on_demand, "offline": offline}
    if packed:
        # An LMS gives each activity and upload its own path. Caching Python under one fixed path
        # lets them all share one download.
        runtime["keptUnder"] = "/tinkerbook-scorm/"
        shared["absent"] = [f"{each.id}/" for each in course.pages if each not in lessons]
        shared["packed"] = [lesson.id for lesson in lessons]
    pages = Pages(course, lessons, shell, shared, outline, glossary)
    pages.jinja.globals["app"] = add_manifest(files, course)
    pages.jinja.globals["notebooks"] = {
        lesson: add_hashed(
            files, "assets", f"{lesson.slug}.ipynb", notebook_with_credits(course, compiled)
        )
        for lesson, compiled in lessons.items()
        if not lesson.is_review
    }
    all_wheels: list[Path] = []
    for lesson, compiled in lessons.items():
        pack = add_hashed(files, "assets", f"{lesson.slug}.pack", compiled.pack)
        all_wheels += map(Path, compiled.wheels)
        files |= {address: Path(file) for address, file in compiled.files.items()}
        packages = add_packages(files, compiled.packages, host, on_demand)
        files[f"{lesson.id}/index.html"] = pages.lesson(lesson, {"packs": [pack]} | packages)
        for address in lesson.settings.formerly:
            files[f"{address}/index.html"] = pages.page("moved.html", "../../", lesson=lesson)
    pictures = {
        lesson: add_hashed(files, "assets", "picture.txt", compiled.picture.encode())
        for lesson, compiled in lessons.items()
        if compiled.picture
    }
    add_review(files, course, pages, outline)
    add_scratch(files, course, pages, host)
    files["index.html"] = pages.page("home.html", "./", pictures=pictures)
    if glossary.terms:
        files["glossary/index.html"] = pages.page("glossary.html", "../")
    files["licences/index.html"] = pages.licences(licences(all_wheels))
    files["404.html"] = pages.page("404.html", "./", language=outline.language)
    if offline:
        add_service_worker(files, runtime)
    return Site(course, lessons, files)


def compile_course(
    root: Path, host: Host, only: Collection[str], faults: Faults
) -> tuple[Course, dict[Lesson, Compiled]]:
    """Compile all that can be compiled, and add what is wrong with the rest to `faults`."""
    course = read_course(root, faults)
    chosen = [lesson for lesson in _chosen(course, only, faults) if lesson.readable]
    lessons = {lesson: compile_cached(course, lesson, host, faults) for lesson in chosen}
    check_renames(course, lessons, faults)
    check_links(course, lessons, faults)
    return course, lessons


def _chosen(course: Course, only: Collection[str], faults: Faults) -> list[Lesson]:
    ids = [lesson.id for lesson in course.pages]
    for name in only:
        if name not in [*ids, *(chapter.slug for chapter in course.chapters)]:
            faults.raise_if_any()
            raise SetupError(f"There is no lesson {name!r}. {suggestion(name, ids)}")
    return [
        lesson
        for lesson in course.pages
        if not only or {lesson.id, lesson.chapter.slug} & set(only)
    ]
