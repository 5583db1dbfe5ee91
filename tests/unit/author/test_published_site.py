"""A site credits its data wherever it offers them, and links only to pages that it has."""

import json
import re
from urllib.parse import urljoin, urlsplit

from support.authoring import FRONT, SETTINGS, contents, course, faults_of
from tinkerbook.author.commands.build import build_site

CREDIT = '[[credits]]\nfiles = ["data/*.csv"]\ntext = "By [Us](https://example.org) <i>, CC0."\n'
READS = "```python run\nopen('a.csv'), open('own.txt')\n```\n"
LINKS = "[Gone](../b/#on), [here](../a/), [term](../../glossary/#term.range)"
QUESTION = f"::: question q\n{LINKS}?\n\n- [x] Yes\n  > So.\n- [ ] No\n  > Not so.\n:::\n"
FILES = {
    "course.toml": SETTINGS + CREDIT,
    "data/a.csv": "1",
    "data/unused.csv": "1",
    "c/chapter.md": FRONT + LINKS,
    "c/1-a/own.txt": "1",
    "c/1-a/lesson.md": f"{FRONT}{LINKS}\n\n{READS}{QUESTION}",
    "c/2-b/lesson.md": FRONT + "## On\n\nThe [[range]] is far.",
}


def texts(site):
    files = contents(
        {n: f for n, f in site.files.items() if re.search("html$|ipynb$|questions", n)}
    )
    return {name: content.decode() for name, content in files.items()}


def test_data_is_credited_where_it_is_offered(tmp_path, host):
    pages = texts(build_site(course(tmp_path, FILES), host, offline=False))
    credit = 'a.csv</code>: By <a href="https://example.org">Us</a> &lt;i&gt;, CC0.'
    credited = {name for name, text in pages.items() if credit in text}
    assert (
        credited >= {"c/a/index.html", "licences/index.html", "scratch/index.html"}
        and "c/b/index.html" not in credited
    )
    licences = pages["licences/index.html"]
    assert "own.txt</code>: The course gives no source" in licences and "unused.csv" not in licences
    [notebook] = [json.loads(text) for name, text in pages.items() if name.startswith("assets/a-")]
    assert "`a.csv`: By [Us]" in notebook["cells"][0]["source"]


def test_a_credit_must_name_a_file(tmp_path, host):
    [fault] = faults_of(course(tmp_path, {"course.toml": SETTINGS + CREDIT}), host)
    assert fault.startswith("course.toml:4: No file is at 'data/*.csv'")


def test_a_site_of_some_lessons_has_no_link_to_the_rest(tmp_path, host):
    site = build_site(course(tmp_path, FILES), host, ["c/a"], offline=False)
    pages = texts(site)
    assert 'Gone, <a href="../a/">here</a>, term' in pages["c/a/index.html"]
    assert [name for name, text in pages.items() if re.search("b/#on|#term", text)] == []
    for name in (name for name in pages if name.endswith("index.html")):
        for link in re.findall('<a [^>]*?href="(?!http)([^"]*)"', pages[name]):
            path = urlsplit(urljoin(f"/{name}", link)).path[1:]
            assert path in site.files or f"{path}index.html" in site.files, (name, link)
