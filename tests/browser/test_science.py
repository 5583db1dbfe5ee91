"""pandas, Matplotlib and scikit-learn in the page."""

import pytest
from playwright.sync_api import expect

from support.cells import Cell
from support.distribution import needs_distribution, science_site

NOTEBOOK = """\
import matplotlib.pyplot as plt
import pandas as pd
table = pd.DataFrame({"day": range(100), "rain": 1.5})
print("before")
table.plot(x="day", title="Rain")
plt.show()
print("after")
table"""
UNFORESEEN = """\
from sklearn.cluster import KMeans
sorted(KMeans(2).fit([[0], [1], [9]]).cluster_centers_[:, 0].tolist())"""
KEPT = """caches.open("tinkerbook-runtime:/sub/")
    .then(cache => cache.keys()).then(all => all.map(each => each.url))"""


@needs_distribution
@pytest.mark.first_visit
def test_they_load_unasked_show_their_output_and_return_offline(new_student, server):
    student = new_student(service_workers="allow")
    server.sites["/sub/"] = dict(science_site().files)
    page = student.open(f"{server.origin}/sub/science/work/").page
    cell, html = Cell(page, "[data-snippet]"), page.locator("html")
    expect(cell.root.get_by_role("progressbar")).to_be_attached()
    expect(html).to_have_attribute("data-packages", "ready")
    assert cell.run(NOTEBOOK) == "passed"
    kinds = cell.output.locator("> *").evaluate_all("all => all.map(each => each.className)")
    assert kinds == ["printed", "shown figure", "printed", "shown data-frame"]
    assert cell.output.get_by_alt_text("Rain, day").evaluate("image => image.naturalWidth") > 500
    expect(cell.output).to_contain_text("100 rows × 2 columns")
    assert cell.run("import pandas as pd\npd.DataFrame([1, 2]).style.highlight_max()") == "passed"
    expect(cell.output.locator("td").last).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(html).to_have_attribute("data-stocked", "true")
    expect(html).to_have_attribute("data-offline", "ready")

    server.sites.clear()
    page.context.set_offline(True)
    page.reload()
    expect(html).to_have_attribute("data-packages", "ready")
    assert any("-" in name.partition("snapshot-")[2] for name in page.evaluate(KEPT))
    expect(page.locator("iframe")).to_have_attribute("data-start", "snapshot")
    assert cell.run(NOTEBOOK) == "passed"
    assert cell.run(UNFORESEEN) == "passed"
    expect(cell.output).to_have_text("[0.5, 9.0]")

    cell.write("table = pd.read_csv('a.csv')\ntable.group")
    page.keyboard.type("b")
    expect(page.get_by_role("option").first).to_contain_text("groupby")
