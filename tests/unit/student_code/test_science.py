"""pandas, Matplotlib and scikit-learn, under the Pyodide that students get."""

import re
import warnings

import pytest

from support import numpy_sweep, package_numbers
from support.distribution import needs_distribution, science_site
from support.exercises import text_of
from support.sites import compiled
from tinkerbook.author.runtime.host import Host

pytestmark = needs_distribution

PLACE = "\ufffc"
START = """\
import numpy as np, pandas as pd, matplotlib.pyplot as plt
from sklearn.linear_model import LinearRegression, LogisticRegression
df = pd.DataFrame({"mass": [3.5, None, 4.0], "kind": ["a", "b", "a"], "year": [7, 8, 9]})
"""


@pytest.fixture(scope="module")
def run():
    """Gives the report, with what was printed."""
    with Host() as host:
        compiled(science_site(), "science/work").mount(host)

        def run(code):
            reply = host.ask({"op": "run", "exercise": None, "code": START + code})
            return reply | {"printed": host.output}

        yield run


def printed(report):
    assert report.get("status") == "passed", report.get("traceback", report)
    return report["printed"]


def test_they_stay_imported_and_each_run_starts_clean(run):
    change = "pd.mine = 1; pd.options.display.max_rows = 3; plt.rcParams['font.size'] = 30"
    printed(run(change))
    look = "hasattr(pd, 'mine'), pd.options.display.max_rows, plt.rcParams['font.size']"
    assert printed(run(look)) == "(False, 60, 10.0)\n"
    assert printed(run("np.random.rand()")) != printed(run("np.random.rand()"))


def test_a_lesson_that_names_no_package_loads_none():
    packages = compiled(science_site(), "science/plain").packages
    assert len(packages["layers"]) == 1 and not packages["inLab"]


def test_a_package_that_only_the_student_imports_then_stays_imported():
    def ask(code):
        reply = host.ask({"op": "run", "exercise": None, "code": code})
        return printed(reply | {"printed": host.output})

    with Host() as host:
        compiled(science_site(), "science/plain").mount(host)
        ask("import matplotlib.pyplot as plt; plt.plot([1]);")
        look = "import sys; [name in sys.modules for name in ('matplotlib.pyplot', 'sklearn')]"
        assert ask(look) == "[True, False]\n"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("plt.plot([1, 2])", "F"),
        ("print(1); plt.plot([1]); plt.show(); print(2); plt.bar(['a'], [1]);", "1\nF2\nF"),
        ("fig, ax = plt.subplots(); fig", "F"),
        ("fig, ax = plt.subplots(); display(fig); ax.plot([1]);", "FF"),
        ("plt.plot([1]); plt.close(); plt.figure(); plt.show()", ""),
        ("df.plot(logy=True, title='$x^2$')", "F"),
        ("display(df); print('\\ufffc'); df['year'].max()", "T\ufffd\nnp.int64(9)\n"),
    ],
)
def test_figures_and_tables_are_in_order_with_prints(run, code, shown):
    report = run(code)
    kinds = iter(re.findall(r'class="shown (\w+)', report["html"]))
    assert re.sub(PLACE, lambda _: "FT"[next(kinds) == "data"], printed(report)) == shown


def test_a_table_is_abbreviated_and_its_text_stays_text(run):
    html = run("pd.DataFrame([['<b>'] * 50] * 1000)")["html"]
    assert html.count("<tr") == 12 and "1000 rows × 50 columns" in html and "<b>" not in html


def test_a_styled_table_has_its_formats_and_colours(run):
    styled = "df.style.format('{:.2f}', subset='mass').highlight_max(subset='year')"
    html = run(f"{styled}.map_index(lambda _: 'color: red; position: fixed', axis=1)")["html"]
    assert ">3.50<" in html and '"background-color:yellow"' in html and "<style" not in html
    assert html.count('<th style="color:red"') == 3


def test_figures_and_tables_are_saved_into_a_new_folder(run):
    code = "plt.savefig('figures/a.png'); df.to_csv('out/a.csv'); len(pd.read_csv('out/a.csv'))"
    assert printed(run(code)) == "3\n"


def test_micropip_finds_a_package_by_any_of_its_names(run):
    code = "import micropip; await micropip.install(['scikit_learn>=1.5', 'sklearn', 'Pandas'])"
    assert printed(run(code)) == ""


def test_a_warning_is_shown_once(run):
    code = "for _ in range(3): LogisticRegression(max_iter=1).fit(df[['year']], df['kind'])"
    assert printed(run(code)).count("Warning:") == 1


WHOLE_NUMBERS = {
    "pd.Series([3e9]).astype(int)[0]": 3 * 10**9,
    "pd.Series(['3000000000']).astype('int')[0]": 3 * 10**9,
    "df.assign(b=3e9).astype({'b': int})['b'][0]": 3 * 10**9,
    "(pd.Series([10**5], dtype=int) ** 2)[0]": 10**10,
    "pd.Index([3e9]).astype(int)[0]": 3 * 10**9,
    "pd.Series([3e9]).to_numpy(int)[0]": 3 * 10**9,
    "pd.read_csv(__import__('io').StringIO('a\\n3000000000'), dtype={'a': int}).a[0]": 3 * 10**9,
    "(pd.get_dummies(df['kind'], dtype=int) * 10**5 * 10**5).a[0]": 10**10,
    "((df['year'] > 0).cumsum() * 10**9)[2]": 3 * 10**9,
    "((df['year'] > 0) * 10**5 * 10**5)[2]": 10**10,
    "(df['year'].argsort() * 2 * 10**9)[2]": 4 * 10**9,
    "(df.groupby('kind').ngroup() * 10**5 * 10**5)[1]": 10**10,
    "pd.Series([100] * 5, dtype='int8').prod()": 10**10,
    "pd.Series([100] * 5, dtype='int8').cumprod()[4]": 10**10,
    "(df.dtypes == int).sum()": 1,
    "df.select_dtypes(int).shape[1]": 1,
}


def test_whole_numbers_have_64_bits(run):
    code = "\n".join(f"print({each})" for each in WHOLE_NUMBERS)
    assert dict(zip(WHOLE_NUMBERS, map(int, printed(run(code)).split()), strict=True)) == (
        WHOLE_NUMBERS
    )


def test_they_give_the_whole_numbers_that_they_give_on_this_machine(run):
    lines = [f"print(shown(({probe},)))" for probe in package_numbers.PROBES]
    program = "\n".join(
        [package_numbers.SETUP, "import warnings; warnings.simplefilter('ignore')", *lines]
    )
    here = []
    with warnings.catch_warnings():
        exec(program, {"print": lambda value: here.append(str(value))})
    there = printed(run(program)).splitlines()
    answers = zip(package_numbers.PROBES, here, there, strict=True)
    assert not [each for each in answers if each[1] != each[2]]


@pytest.mark.full
def test_numpy_computes_with_a_packages_arrays_as_with_wide_ones(run):
    sweep = """
from tinkerbook.core.whole_numbers.values import wide
narrow = eval("lambda a: a.astype('l') if type(a) is A and a.dtype == 'q' else a",
    {"__builtins__": vars(__import__("builtins")), "A": np.ndarray})
print(packed(sweep(narrow, wide)))
"""
    shown = printed(run(numpy_sweep.source() + sweep))
    assert numpy_sweep.differences(shown) == ["np.square(v, i)"]  # It is refused: `i` is its `out`.


@pytest.mark.parametrize(
    "change",
    ["rows *= N", "rows[:] = rows * N", "np.add.at(rows, 0, N)", "np.add(rows, N, out=rows)"],
)
def test_a_packages_array_is_changed_in_place_unless_the_numbers_do_not_fit(run, change):
    start = "rows = df.groupby('kind').indices['a']; view = rows[:]; rows += 1\n"
    assert printed(run(f"{start}N = 2; {change}; print(view.tolist() != [1, 3])")) == "True\n"
    assert "32-bit" in run(f"{start}N = 2**31 - 1; {change}")["traceback"]


def test_a_package_keeps_narrow_indices_for_its_own_code(run):
    inside = "import numpy as np, sys; i = np.arange(3); r = i - (i > 0), (i > 0) * i, i[0] + i"
    code = f"""
import builtins, sys
exec({inside + "; most = sys.maxsize"!r}, names := {{"__builtins__": builtins}})
[each.itemsize for each in names["r"]], names["most"]
"""
    assert printed(run(code)) == "([4, 4, 4], 2147483647)\n"


WITH_WIDE_INDICES = [
    "df.take(y[:2]), df.iloc[y[:2]], df.loc[y[:2]], df['year'].repeat(df['year'])",
    "df.index.repeat(df['year']), df.assign(a=[[1], [2, 3], []]).explode('a')",
    "pd.Categorical.from_codes(y, list('abc')), pd.cut(y, 2), pd.qcut(X[:, 0], 2)",
    "pd.crosstab(y, y), df.melt('kind'), df.sample(2), df.merge(df, on='year')",
    "df.groupby('year').cumcount(), df.set_index(['kind', 'year']).unstack().stack()",
    "df.rolling(2).year.mean(), df.nlargest(1, 'year'), df.year.mode(), df.year.rank()",
    "pd.date_range('2020', periods=3, tz='Europe/Madrid').to_series().resample('W').size()",
    "LogisticRegression(class_weight='balanced').fit(X, y).predict(X)",
    "selection.cross_val_score(LogisticRegression(), X, y, cv=2, n_jobs=-1)",
    "selection.train_test_split(X, y, stratify=y)",
    "metrics.confusion_matrix(y, y), metrics.classification_report(y, y)",
    "metrics.ConfusionMatrixDisplay.from_predictions(y, y), plt.close()",
    "metrics.adjusted_rand_score(y, y), metrics.silhouette_score(X, y)",
    "sklearn.ensemble.RandomForestClassifier(3).fit(X, y).predict(X)",
    "sklearn.ensemble.GradientBoostingClassifier(n_estimators=2).fit(X, y).predict(X)",
    "sklearn.ensemble.HistGradientBoostingClassifier(max_iter=2).fit(X, y).predict(X)",
    "sklearn.neighbors.KNeighborsClassifier().fit(X, y).predict(X)",
    "sklearn.svm.SVC().fit(X, y).predict(X), sklearn.naive_bayes.GaussianNB().fit(X, y)",
    "sklearn.cluster.KMeans(2).fit(X), sklearn.decomposition.PCA(1).fit(X)",
    "sklearn.preprocessing.OneHotEncoder().fit_transform(y[:, None])",
    "sklearn.datasets.load_iris(as_frame=True), sklearn.datasets.make_blobs(9)",
    "scipy.sparse.csr_array((y, (y, y))) @ np.ones(3), scipy.stats.mode(y)",
    "scipy.optimize.minimize(lambda v: v @ v, [1, 2]), scipy.stats.poisson.rvs(3, size=2)",
    "plt.hist(y), plt.scatter(y, y, c=y), plt.boxplot(y), plt.pie(y), plt.contourf(X), plt.show()",
]


def test_they_take_a_courses_wide_integers_and_fetch_what_else_they_need(run):
    start = """\
import scipy, sklearn
from sklearn import metrics, model_selection as selection
X, y = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % 3
"""
    reports = {code: run(f"{start}{code};") for code in WITH_WIDE_INDICES}
    said = {
        code: each.get("traceback", str(each)) + each["printed"].strip(PLACE)
        for code, each in reports.items()
    }
    assert {code: text for code, text in said.items() if text} == {}


SLIPS = {
    "df['Mass']": "Did you mean 'mass'?",
    "df[['kind', 'yaer']]": "Did you mean 'year'?",
    "df.groupby('species')": "The columns are mass, kind, year.",
    "df['mass', 'kind']": "two pairs of brackets",
    "df[0]": "use .iloc",
    "df[:, 0]": "use .iloc",
    "df[df.year > 1 and df.year < 9]": "Join conditions with &",
    "df[df.mass > 1 & df.mass < 9]": "own brackets",
    "df[df.kind == 'a' | df.kind == 'b']": "own brackets",
    "df.drop('kind')": "drop(columns=...)",
    "df.append(df)": "pd.concat",
    "df.year.reshape(-1, 1)": "can’t be reshaped",
    "df.kind.upper()": ".str.upper(...)",
    "df.kind.dt.year": "pd.to_datetime",
    "df['new'] = [1, 2]": "2 values for 3 rows",
    "df.mass.astype(int)": "missing values",
    "df.mean()": "numeric_only=True",
    "df.groupby('year').mean()": "numeric_only=True",
    "df.corr()": "holds text, such as 'a'",
    "LinearRegression().fit(df[['kind']], df.year)": "holds text",
    "LinearRegression().fit(df.year, df.year)": "needs a table",
    "LinearRegression().fit(df[['mass']], df.year)": "missing values (NaN)",
    "LinearRegression().predict(df[['year']])": "not been trained",
    "LinearRegression().coef_": "not been trained",
    "LinearRegression().fit(df[['year']], [1, 2])": "same number of rows",
    "LogisticRegression().fit(df[['year']], [0.5, 1.5, 2.5])": "use a regressor",
    "LinearRegression().fit([[1]], [1]).predict([[1, 2]])": "other columns",
    "LinearRegression.fit(df[['year']], df.year)": "made with brackets",
    "import matplotlib as plt; plt.plot([1])": "matplotlib.pyplot as plt",
    "plt.plot([1], [1, 2])": "same number of values",
    "plt.subplots(1, 2)[1].plot([1])": "axes[0]",
    "df.to_markdown()": "does not have the package tabulate",
    "del pd; pd.Series()": "import pandas as pd",
}


def test_the_commonest_slips_get_plain_advice(run):
    reports = {code: run(code) for code in SLIPS}
    unhelpful = [code for code, advice in SLIPS.items() if advice not in text_of(reports[code])]
    assert {code: reports[code]["traceback"] for code in unhelpful} == {}
