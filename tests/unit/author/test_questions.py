"""Each form of question, from its Markdown to its mark, and what `check` says of it."""

import json
import re
import unicodedata

import pytest

from support.authoring import FRONT, contents, course, faults_of
from support.sites import ROOT, built, compiled
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.reading.catalogue import load_words
from tinkerbook.core import words
from tinkerbook.core.quiz import folded, mark

SUMS = ROOT / "tests/review_course"
STEPS = "1. a\n   > A.\n2. b\n   > B.\n3. c\n   > C.\n"
DOUBLE = "{{ x }}?\n\n- [x] {{ 2 * x }}\n  > Yes.\n"


def marked(name, answer):
    words.use(load_words("en"))
    [key] = [q for q in compiled(built(SUMS), "sums/review").questions if q["id"] == name]
    reply = mark(None, {"key": key, "answer": answer})
    texts = {option["id"]: option["text"] for option in key["options"]}
    return reply.get("problem") or (reply["right"], [texts[id][:5] for id in reply["explains"]])


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("even", "four two", (True, ["Two", "Three", "2^2"])),
        ("even", "two", (False, [])),
        ("even", "four three two", (False, ["Three"])),
        ("tea", "fill boil pour drink", (True, ["Fill ", "Boil ", "Pour ", "Drink"])),
        ("tea", "fill pour boil drink", (False, ["Pour "])),
        ("tea", "fill boil pour", (False, [])),
        ("drink", unicodedata.normalize("NFD", " CAFÉ . "), (True, ["café"])),
        ("drink", "Un\N{NO-BREAK SPACE} café", (True, ["un ca"])),
        ("drink", "Té.", (False, ["té"])),
        ("drink", "cafe", "That is close. Check the spelling and the form of each word."),
        ("drink", "agua", (False, ["other"])),
        ("drink", "a" * 101, "That is too long. The answer has at most 100 characters."),
    ],
)
def test_an_answer_gets_its_verdict_and_explanations(name, answer, expected):
    assert marked(name, answer) == expected


def test_a_percent_sign_on_the_right_percentage_is_not_marked_wrong():
    words.use(load_words("en"))

    def reply(right, answer):
        options = [{"id": "a", "right": True, "accepts": right}]
        key = {"form": "number", "tolerance": 0.005, "options": options}
        return mark(None, {"key": key, "answer": answer})

    assert "without the % sign" in reply(64, "64 %")["problem"]
    assert reply(64, "64")["right"]
    assert reply(0.64, "64%")["right"]
    assert not reply(64, "36%")["right"]


def test_text_is_forgiven_only_what_leaves_its_meaning():
    same = [("k-means", "K means"), ("(2, 3)", "(2,3)"), ("Bayes’", "bayes'"), ("−1", "-1")]
    different = [("1 2", "12"), ("-x", "x"), ("a-b", "ab"), ("n-1", "n1"), ("10²", "102")]
    assert [folded(a) == folded(b) for a, b in same + different] == [True] * 4 + [False] * 5


def test_each_draw_has_its_own_prompt_key_and_explanation():
    review = compiled(built(SUMS), "sums/review")
    own = re.search(r'<form[^>]*id="question-area".*?</form>', review.body, re.DOTALL)[0]
    sides = []
    for form in [own, *review.for_review["area"]]:
        width, height = map(int, re.search(r"(\d+) \\times (\d+)", form).groups())
        key = json.loads(re.search("data-marking='(.*?)'", form)[1])
        accepted = [option["accepts"] for option in key["options"]]
        assert accepted == [width * height, 2 * (width + height), None]
        assert accepted[0] != accepted[1]
        assert f"{height} rows of {width}" in form
        sides.append((width, height))
    assert len(set(sides)) == 7


def test_an_ordering_is_never_shown_in_order_and_links_outlast_each_draw(tmp_path, host):
    orderings = "".join(f"::: question q{n} order\n{STEPS}:::\n\n" for n in range(30))
    drawn = f"::: question d tolerance=0.1 draw=f\n[File](f.txt) {DOUBLE}:::\n"
    lab = "def f(rng):\n    return {'x': rng.integer(0, 99)}"
    files = {"c/1-a/lesson.md": FRONT + orderings + drawn, "c/1-a/lab.py": lab, "c/1-a/f.txt": "f"}
    [lesson] = build_site(course(tmp_path, files), host).lessons.values()
    shown = "".join(re.findall(r'data-step="\w+"><span.*?>(\w)<', lesson.body))
    assert set(re.findall("...", shown)) == {"acb", "bac", "bca", "cab"}
    [address] = lesson.files
    assert all(f'href="../../{address}"' in form for form in lesson.for_review["d"])


def test_the_lesson_shows_the_first_draw_that_its_author_gave(tmp_path, host):
    lab = "import tinkerbook as tb\n@tb.first_draw(x=500)\n"
    lab += "def f(rng):\n    return {'x': rng.integer(0, 99)}"
    text = f"{FRONT}::: question d tolerance=0.1 draw=f\n{DOUBLE}:::\n"
    files = {"c/1-a/lesson.md": text, "c/1-a/lab.py": lab}
    [lesson] = build_site(course(tmp_path, files), host).lessons.values()
    assert lesson.questions[0]["options"][0]["accepts"] == 1000
    assert len(lesson.for_review["d"]) == 6
    assert not any("500?" in form for form in lesson.for_review["d"])


@pytest.mark.parametrize(
    ("block", "draw", "message"),
    [
        ("multiple\n- [ ] a\n- [ ] b\n", "", "mark each right one"),
        ("multiple order\n" + STEPS, "", "Keep only one of"),
        ("mutliple\n- [x] a\n- [x] b\n", "", "Only multiple, order, text"),
        ("\n- [x] a\n- [x] b\n", "", "add `multiple` after the id"),
        ("order\n1. a\n2. b\n", "", "at least three steps"),
        ("order\n1. a\n> A.\n2. b\n3. c\n", "", "by three spaces"),
        ("order\n" + STEPS + "4. d\n", "", "has no explanation"),
        ("text\n- [x] $x$\n  > Yes.\n", "", "write it as plain words"),
        ("text\n- [x] a b\n  > Yes.\n- [ ] AB.\n  > No.\n", "", "count as the same answer"),
        ("tolerance=0.1 draw=g\n" + DOUBLE, "{'x': 1}", "no function called 'g'"),
        ("tolerance=0.1 draw=f\n" + DOUBLE, "3", "names in a dict"),
        ("tolerance=0.1 draw=f\n" + DOUBLE, "{'y': 1}", "with the draw {'y': 1}"),
        ("tolerance=0.1 draw=f\n" + DOUBLE, "{'x': 1 / rng.integer(0, 5)}", "ZeroDivisionError"),
        ("tolerance=0.1 draw=f\n" + DOUBLE, "{'x': random.random()}", "two results for one seed"),
        ("tolerance=0.1 draw=f\n" + DOUBLE, "{'x': rng.integer(0, 3)}", "only 3 read differently"),
        ("tolerance=0.1 draw=f\n?" + DOUBLE[7:], "{'x': rng.integer(0, 99)}", "Show each drawn"),
        (
            "tolerance=0.1 draw=f\n" + DOUBLE + "- [ ] {{ x + x }}\n  > No.\n",
            "{'x': rng.integer(0, 99)}",
            "numbers overlap",
        ),
    ],
)
def test_check_names_what_is_wrong(tmp_path, host, block, draw, message):
    files = {
        "c/review.md": f"{FRONT}::: question q {block}:::\n",
        "c/review.py": f"import random\ndef f(rng):\n    return {draw}\n",
    }
    [fault] = faults_of(course(tmp_path, files), host)
    assert fault.startswith("c/review.") and message in fault


def test_a_chapters_review_follows_its_lessons_and_is_not_one_of_them():
    site = built(SUMS)
    files = contents(site.files)
    last = files["sums/halving/index.html"].decode()
    assert "Lesson 2 of 2" in last and 'rel="next" href="../../sums/review/"' in last
    assert "SUMS.R · Chapter review" in files["sums/review/index.html"].decode()
    assert 'data-lesson="sums/review"' in files["index.html"].decode()
    assert site.lesson_count == 2
