import re

import pytest
from markupsafe import Markup

from support.authoring import FRONT, LAB, TASK, course, examples, write
from tinkerbook.author.commands.build import compile_course
from tinkerbook.author.commands.check import check_course
from tinkerbook.author.faults import Faults
from tinkerbook.author.lesson.compiler import Compiler
from tinkerbook.author.reading.vocabulary import Vocabulary
from tinkerbook.author.site.glossary import Glossary

QUESTION = "::: question q\n{}\n\n- [x] Yes\n  > So.\n- [ ] No\n  > Not so.\n\n{}\n:::\n"


def lessons(root, *bodies, **others):
    texts = [body if body.startswith("+++") else FRONT + body for body in bodies]
    named = {f"c/{n + 1}-{'abc'[n]}/lesson.md": text for n, text in enumerate(texts)}
    return course(root, named | others)


def glossary_of(root, host):
    written, compiled = compile_course(root, host, (), faults := Faults())
    assert not faults
    return written.lessons, Glossary(compiled)


def text_of(html):
    return Markup(re.sub('<span class="katex">.*</span>', "MATHS", html)).striptags()


def test_an_entry_is_its_sentence_or_its_own_meaning(tmp_path, host):
    body = examples("glossary.md")[0][1] + (
        "\nFirst. **Mind this. A** [[k-mean]] is, e.g. [here](../a/), {{ 1 + 1 }}.5 <b>. Last.\n\n"
        "What [[falls = fall]] covers this:\n\n$$x$$\n\nThe [[pH]] is below:\n\n"
        "Not [[1, 2], [3, 4]], `[[code]]` or [[a link]](../a/).\n"
    )
    _, glossary = glossary_of(lessons(tmp_path, body), host)
    assert {term.title: text_of(term.meaning) for term in glossary.terms} == {
        "Drag": "The force of the air on a moving thing, which grows with MATHS.",
        "Fall": "What falls covers this:MATHS",
        "k-mean": "A k-mean is, e.g. here, 2.5 <b>.",
        "pH": "The pH is below.",
        "Projectile": "Thrown things are called projectiles.",
        "Range": "The range of a throw is how far away it lands.",
        "Time of flight": "The time of flight is how long the ball stays up.",
    }
    assert glossary.terms[-1].other_names == ["flight time", "airtime"]
    assert not any(re.search("<a |<dfn| id=", term.meaning) for term in glossary.terms)


def test_each_sections_first_use_in_prose_is_marked(tmp_path, host):
    first = "A range? The [[range]] is how far. That range.\n\n## On\n\nRanges, and a range.\n"
    second = (
        "## Range\n\n`range`, $range$, [range](../a/), long-range\n\n```text\nrange\n```\n\n"
        + QUESTION.format("Which range?", "That range.")
        + "\n::: note A range\nThe ranges, a range.\n:::\n\n## Lists\n\n"
        "A list's [[range = range (of a list)]] is its spread.\n\n## Both\n\nA range.\n"
    )
    (a, b), glossary = glossary_of(lessons(tmp_path, first, second), host)

    def marked(lesson, everyday=()):
        body, _ = glossary.linked(lesson, everyday)
        assert "<template" not in body
        return re.findall(r'data-terms="(.*?)">(.*?)</a>', body)

    assert marked(a) == [("term.range", "Ranges")]
    assert marked(b) == [("term.range", "ranges"), ("term.range-of-a-list term.range", "range")]
    assert marked(b, ["range", "ranges"]) == []


def test_a_lesson_chooses_the_sense_of_a_word(tmp_path, host):
    front = '+++\ntitle = "T"\nsenses = { mask = "causal mask", veil = "vale" }\n+++\n'
    first, second = "A [[mask]] picks.", front + "Masks.\n\n## On\n\nA [[causal mask]] hides."
    (_, b, c), glossary = glossary_of(root := lessons(tmp_path, first, second, "A mask."), host)
    shown = [[term.name for term in glossary.linked(each, [])[1]] for each in (b, c)]
    assert shown == [["causal mask"], ["mask"]]
    [warning] = check_course(root, host).course.warnings
    assert warning.line == 3 and warning.message.startswith("No term is called 'vale'")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Hinge\nloss, then losses", ["Hinge\nloss", "losses"]),
        ("a hinge, loss", ["loss"]),
        ("MAP, MAPs and a map", ["MAP", "MAPs"]),
        ("the loss’s entropies", ["loss", "entropies"]),
        ("at a loss, lossless", []),
    ],
)
def test_the_longest_form_is_found(text, found):
    vocabulary = Vocabulary()
    for name in ("hinge loss", "loss", "MAP", "entropy"):
        vocabulary.add([name], name)
    assert [text[start:end] for start, end, _ in vocabulary.uses(text, ["at a loss"])] == found


def test_check_warns_of_terms_out_of_place(tmp_path, host):
    first = (
        '+++\ntitle = "T"\neveryday = ["spin"]\nprimers = ["p"]\n+++\n'
        "The [lift](../b/), the spin, `lift` and the\ndrag. More drag.\n\n"
        "A range, or [[range]], is how far.\n\n```tasks\ncaption = 'Its [[size]].'\n```\n"
    )
    second = (
        "[[Drag]], [[lift]], [[spin]] and [[grow]] act.\n\nThe [[range]] again, and [[$k$]].\n\n"
        + QUESTION.format("Why?", "That is [[thrust]], or [[lift]].")
    )
    others = {"primers/p.md": FRONT + "An [[angle]] turns.", "c/1-a/lab.py": LAB + TASK}
    root = lessons(tmp_path, first, second, **others)

    def warnings(*only):
        found = check_course(root, host, only).course.warnings
        return [f"{w.file.parent.name}:{w.line} {w.message.partition('. ')[0]}" for w in found]

    only_here = "is defined only here, where a student may not read it"
    assert warnings() == [
        "1-a:7 'drag' is used here before c/2-b/lesson.md:4 defines it",
        "1-a:11 'Grow' is used here before c/2-b/lesson.md:4 defines it",
        f"1-a:11 'size' {only_here}",
        "2-b:6 'range' is already defined at c/1-a/lesson.md:9",
        "2-b:6 This [[ marks no term, and shows as it is",
        f"2-b:16 'thrust' {only_here}",
        f"primers:4 'angle' {only_here}",
    ]
    assert warnings("c/a")[:2] == warnings()[:2]


def test_a_new_meaning_reaches_other_lessons_without_recomputing_them(tmp_path, host, monkeypatch):
    glossary_of(lessons(tmp_path, "The [[range]] is far.", "A range."), host)
    write(tmp_path, {"c/1-a/lesson.md": FRONT + "The [[range]] is near."})
    compiled, compile_ = [], Compiler.compile
    monkeypatch.setattr(Compiler, "compile", lambda c: compiled.append(c.lesson.id) or compile_(c))
    (_, b), glossary = glossary_of(tmp_path, host)
    assert compiled == ["c/a"]
    assert [text_of(term.meaning) for term in glossary.linked(b, [])[1]] == ["The range is near."]
