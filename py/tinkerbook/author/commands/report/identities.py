"""Decide which progress files belong to the same student."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from ....core.words import say
from .files import Submission
from .students import Student, tidy

Files = dict[str, Submission]
# How much of two names must match for one to be the other, mistyped.
_NEARLY = 0.8


def students_of(files: Files) -> list[Student]:
    """Group the files by student. The same name is not enough, since two students may share one."""
    by_name: dict[tuple[str, str], Files] = defaultdict(dict)
    for path, file in files.items():
        name = tidy(file.student.name).casefold()
        by_name[name, "" if name else file.student.id or path][path] = file
    people = _joined_across_names([each for group in by_name.values() for each in _apart(group)])
    uses = Counter(person.given_name.casefold() for person in people if person.given_name)
    students = [
        Student(dict(sorted(each.files.items())), uses[each.given_name.casefold()] > 1)
        for each in people
    ]
    # Decomposed, so that É sorts beside E.
    return sorted(students, key=lambda each: unicodedata.normalize("NFD", each.name.casefold()))


def warnings_about(students: list[Student]) -> Iterator[str]:
    """Tell the teacher where files were joined despite a difference, or namesakes kept apart."""
    namesakes: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        files = ", ".join(map(tidy, student.files))
        if student.has_namesake:
            namesakes[student.given_name.casefold()].append(student)
        if len(student.names) > 1:
            names = ", ".join(student.names)
            yield say("report.renamed", name=student.name, names=names, files=files)
        if len(student.logins) > 1:
            logins = ", ".join(student.logins)
            yield say("report.logins", name=student.name, logins=logins, login=student.login)
    for group in namesakes.values():
        files = ", ".join(tidy(file) for student in group for file in student.files)
        yield say("report.namesakes", name=group[0].given_name, files=files)


def _apart(files: Files) -> list[Student]:
    """Files of one name are one person's if they share a browser, a login or some work."""
    if len(files) == 1:
        return [Student(files)]
    people: list[tuple[set[object], Files]] = []
    for path, file in files.items():
        own = Student({path: file})
        traces, theirs = _browsers(own) | _logins(own) | _moments(own), own.files
        for other in [person for person in people if person[0] & traces]:
            people.remove(other)
            traces, theirs = traces | other[0], other[1] | theirs
        people.append((traces, theirs))
    return [Student(theirs) for _, theirs in people]


def _joined_across_names(people: list[Student]) -> list[Student]:
    """Join people whose names differ but who share a browser or a login.

    Fuller names are taken first, so a short name that would fit two people joins neither.
    """
    joined: list[Student] = []
    places: dict[object, set[int]] = defaultdict(set)
    for person in sorted(people, key=lambda each: -len(_words(each))):
        traces = _browsers(person) | _logins(person)
        near = {place for trace in traces for place in places[trace]}
        fitting = [place for place in near if _is_renamed(person, joined[place])]
        if len(fitting) == 1:
            (place,) = fitting
            joined[place] = Student(joined[place].files | person.files)
        else:
            place = len(joined)
            joined.append(person)
        for trace in traces:
            places[trace].add(place)
    return joined


def _is_renamed(person: Student, fuller: Student) -> bool:
    """Whether two people who share a browser or a login are one. Two students can share too."""
    is_short_for = _words(person) <= _words(fuller)
    if not (person.login and fuller.login):
        return is_short_for
    if not _logins(person) & _logins(fuller):
        return False
    names = (each.given_name.casefold() for each in (person, fuller))
    is_mistyped = SequenceMatcher(None, next(names), next(names)).ratio() >= _NEARLY
    return is_short_for or is_mistyped or bool(_moments(person) & _moments(fuller))


def _words(person: Student) -> set[str]:
    """The words of a person's name, without case or accents."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", person.given_name))
    return set(re.split(r"[\s,.-]+", bare.casefold())) - {""}


def _browsers(person: Student) -> set[object]:
    return {("browser", file.student.id) for file in person.files.values() if file.student.id}


def _logins(person: Student) -> set[object]:
    return {("login", login.casefold()) for login in person.logins}


def _moments(person: Student) -> set[object]:
    """When each step was done. The same step in the same millisecond means the same work."""
    records = (record for lessons in person.records() for record in lessons.values())
    return {each for record in records for each in record.moments() if each[1]}
