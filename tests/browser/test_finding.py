"""Search, and the page for a missing address."""

import pytest
from playwright.sync_api import expect

from support import work
from support.deploys import LESSON, deploy
from support.full_only import fuller
from tinkerbook.author.commands.build import build_site
from tinkerbook.author.runtime.host import Host

SECTIONS = "".join(f"\n## Part {name}\n\nA zebra.\n" for name in "ABCDE")
COURSE = {
    "course.toml": 'id = "words"\ntitle = "Words"',
    "primers/sums.md": '+++\ntitle = "Sums"\n+++\nAn abacus adds.',
    "ml1/chapter.md": '+++\ntitle = "One"\n+++',
    "ml1/1-near/lesson.md": '+++\ntitle = "Near"\naliases = ["k-NN"]\nprimers = ["sums"]\n+++\n'
    f"Centred neighbours of x, regularised by least squares, as in ML1.3 and ML1.3.\n{SECTIONS}",
    "ml1/2-far/lesson.md": '+++\ntitle = "Far"\n+++\nA zebra has one neighbor in a net.',
    "ml10/chapter.md": '+++\ntitle = "Ten"\n+++',
    "ml10/1-colours/lesson.md": '+++\ntitle = "Colours"\n+++\nThe share $R^2 = \\frac{a + 1}{b}$.',
    "ml10/2-paint/lesson.md": '+++\ntitle = "Paint"\n+++\n' + "ML1 colors, ML 1.3. " * 20,
    **{
        f"ml1/{number}-more-{number}/lesson.md": f'+++\ntitle = "More {number}"\n+++\nA zebra.'
        for number in range(3, 11)
    },
}


@pytest.mark.parametrize("by", ["touch", *fuller("keyboard")])
def test_search_leads_to_the_section(new_student, server, by):
    server.sites["/sub/a course/"] = deploy()
    home, student, asked = f"{server.origin}/sub/a%20course/", new_student(by), []
    student.page.on("request", lambda request: asked.append(request.url))
    student.page.goto(home)
    assert not [url for url in asked if "search" in url or "dialog" in url]

    for unindexed in ["seven", "product", "fruit", "twice"]:  # Answers, a label and code.
        expect(work.search(student, unindexed)).to_contain_text(f"No lesson mentions “{unindexed}”")
    expect(work.search(student, "doubler").locator("mark")).to_contain_text("doubler")
    dialog = work.search(student, "platypus")
    expect(dialog.locator("h3")).to_have_text("Controls </script> & <b>all</b>")
    title, section = dialog.get_by_role("link").all()
    expect(title).to_have_attribute("href", f"/sub/a%20course/{LESSON}")
    expect(section).to_contain_text("platypus types <img src=x> here")
    expect(dialog.locator("mark")).to_have_text("platypus")
    if by == "touch":
        section.tap()
    else:
        student.page.keyboard.press("ArrowDown")
        student.page.keyboard.press("Enter")
    expect(student.page).to_have_url(f"{home}{LESSON}#writing")


def test_search_finds_what_is_there_by_any_name_and_nothing_else(student, server, tmp_path):
    for name, text in COURSE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with Host() as host:
        files = build_site(tmp_path, host, offline=False).files
    server.sites["/"] = {
        name: data if isinstance(data, bytes) else data.read_bytes() for name, data in files.items()
    }
    student.page.goto(server.origin)

    def lessons_found(query):
        expect(work.search(student, "").locator("h3")).to_have_count(0)
        return work.search(student, query).locator("h3")

    for absent in ["xgboost", "network", "zebra xgboost", "x-ray", "ML1.30", "?"]:
        expect(work.search(student, absent)).to_contain_text(f"No lesson mentions “{absent}”")
    for query in ["knn", "k-NN", "centered", "regularization", "least-squares", "regul"]:
        expect(lessons_found(query)).to_have_text(["Near"])
    expect(lessons_found("neighbors")).to_have_count(2)
    expect(lessons_found("ML1.3")).to_have_text(["More 3", "Near"])
    for query, first in {"ML 1.3": "More 3", "ML1": "Near", "colors": "Colours"}.items():
        expect(lessons_found(query).first).to_have_text(first)
    for query in ["R²", "R2", "r^2"]:
        expect(lessons_found(query)).to_have_text(["Colours"])
    expect(work.search(student, "share")).to_contain_text("The share R² = (a + 1)/b")
    expect(lessons_found("zebra")).to_have_count(10)
    dialog = work.search(student, "zebra")
    dialog.get_by_text("More sections: 2").click()
    expect(dialog.get_by_role("link", name="Part")).to_have_count(5)

    primer = student.page.locator("details", has_text="abacus")
    for _ in ["from another page", "from the same address"]:
        work.search(student, "abacus").get_by_role("link", name="Sums").click()
        expect(primer.get_by_text("An abacus adds.")).to_be_visible()
        primer.locator("summary").click()


@pytest.mark.parametrize("base", ["/", "/sub/course/"])
def test_a_missing_page_finds_its_way_home(student, server, complaints, base):
    server.sites |= {"/": deploy(), base: deploy()}
    for missing in ["gone", "demo/gone/", "a/b/c/d.html?x=1"]:
        assert student.page.goto(server.origin + base + missing).status == 404
        student.page.get_by_role("link", name="home page").click()
        expect(student.page).to_have_url(server.origin + base)
    complaints[:] = [said for said in complaints if "404" not in said]
