import pytest

from support.sites import DEMO, built
from tinkerbook.author.lesson.plain_text import plain, with_values
from tinkerbook.author.site.formula_text import with_plain_formulas
from tinkerbook.author.site.glossary import Glossary
from tinkerbook.author.site.search import add_search


def test_the_same_lessons_give_the_same_index():
    first, second = {}, {}
    for files in (first, second):
        site = built(DEMO)
        script = add_search(files, site.course, site.lessons, Glossary(site.lessons), "en")
    assert script in first
    assert first == second


def test_a_formula_is_indexed_as_it_reads(host):
    formulas = {
        r"\hat y = w_1 x^2 + b": "y\u0302 = w₁x² + b",
        r"\frac{1}{1 + e^{-z}}": "1/(1 + e^(−z))",
        r"\max(0,\ 1 - y) < \sqrt{2 / n}": "max(0, 1 − y) &lt; √(2/n)",
    }
    typeset = host.typeset([(tex, False) for tex in formulas])
    plain = [with_plain_formulas(each["html"]).split("</span>")[0] for each in typeset]
    assert [each.rpartition(">")[2] for each in plain] == list(formulas.values())


def test_a_displayed_formula_does_not_join_the_words_around_it(host):
    [typeset] = host.typeset([("a = b", True)])
    assert "> a = b <" in with_plain_formulas(typeset["html"])


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"Set $\gamma \le 2 \times \lVert w \rVert$.", "Set γ ≤ 2 × ‖ w ‖."),
        ("Make **the** [blue]{.blue} *line*\nflat", "Make the blue line flat"),
        ("Is `x**2 + y**2` 2 * 3 * 4?", "Is x**2 + y**2 2 * 3 * 4?"),
        (r"Is `A` or `v` $\hat y$?", "Is A or v y\u0302?"),
        ("From $5 to $10", "From $5 to $10"),
        (r"What is $\frac{ {{ n }} }{\text{rows}}$?", "What is ( 3 )/(rows)?"),
    ],
)
def test_an_outline_has_plain_text(markdown, text):
    assert plain(with_values(markdown, {"n": "3"})) == text
