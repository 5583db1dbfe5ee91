"""The grader, tried on right and subtly wrong answers to the two reference exercises."""

import re
from html import unescape

import pytest

from support.exercises import bench_for, text_of, verdicts

SIGNATURES = {
    "standardise": "A, B",
    "cosine_distance": "u, v",
    "hinge_loss": "w, b, X, y",
    "margin_width": "w",
    "support_mask": "w, b, X, y, tol=1e-6",
    "svm_objective": "w, b, X, y, C",
}
SCALE = "return (A - m) / s, (B - m) / s"
NORMS = "p, q = np.linalg.norm(u), np.linalg.norm(v); "

RIGHT = {
    "standardise": [
        f"m, s = A.mean(0), A.std(0); s[s == 0] = 1; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s < 1e-12] = 1; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[np.isclose(s, 0)] = 1; {SCALE}",
        f"m = A.mean(0); s = np.sqrt((A**2).mean(0) - m**2); s[np.ptp(A, 0) == 0] = 1; {SCALE}",
        f"m = A.mean(0, keepdims=True); s = np.array([c.std() or 1 for c in A.T]); {SCALE}",
        "m, s = A.mean(0), A.std(0); s += s == 0; return [list(T / s - m / s) for T in (A, B)]",
        "m, s = A.mean(0), A.std(0); s[s == 0] = 1; Z = (A - m) / s, (B - m) / s; A *= 0; return Z",
        "import statistics as st; c = A.T.tolist(); return tuple([[(x - st.fmean(k)) / "
        "(st.pstdev(k) or 1) for x, k in zip(row, c)] for row in T] for T in (A, B))",
    ],
    "cosine_distance": [
        "d = np.sqrt((u @ u) * (v @ v)); return 1 - u @ v / d if d else 1",
        NORMS + "import decimal; return decimal.Decimal(1 - u @ v / p / q if p and q else 1)",
        NORMS + "return 1 if not p or not q else 1 - np.dot(u / p, v / q)",
        NORMS + "return 1.0 if min(p, q) < 1e-12 else float(1 - np.clip(u @ v / p / q, -1, 1))",
        NORMS + "return np.sum((u / p - v / q) ** 2) / 2 if p and q else 1.0",
        NORMS + "return np.array(1 - sum(u * v) / (p * q) if p * q else 1.0)",
        "import math as m; d = m.hypot(*u) * m.hypot(*v); return 1 - m.fsum(u * v) / d if d else 1",
    ],
    "hinge_loss": [
        "return sum(max(0, 1 - t * (sum(a * c for a, c in zip(w, x)) + b)) for x, t in zip(X, y))",
        "m = 1 - y * (w @ X.T) - y * b; print(m); return float(m[m > 0].sum())",
        "return np.clip(1 - y * ((X * w).sum(axis=1) + b), 0, None)[::-1].sum()",
        "m = 1 - y * (X @ w + b); return ((m + abs(m)) / 2).sum()",
    ],
    "margin_width": ["return 2 * sum(x * x for x in w) ** -0.5", "return np.sqrt(4 / (w @ w))"],
    "support_mask": [
        "return [abs(t * (x @ w + b) - 1) < tol for x, t in zip(X, y)]",
        "return abs(X @ w + b - y) < tol",
        "m = y * (X @ w + b); return (m > 1 - tol) & (m < 1 + tol)",
    ],
    "svm_objective": [
        "return np.linalg.norm(w) ** 2 / 2 + sum(C * np.maximum(0, 1 - y * (X @ w + b)))",
        "return C * (hinge_loss(w=w, b=b, X=X, y=y) + 2 / C / margin_width(w) ** 2)",
    ],
}

WRONG = {
    "standardise": [
        f"m, s = A.mean(0), A.std(0) + 1e-8; {SCALE}",
        f"m, s = A.mean(0), np.maximum(A.std(0), 1e-12); {SCALE}",
        f"m, s = A.mean(0), np.maximum(A.std(0), 1); {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s < 1e-4] = 1; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s == 0] = np.inf; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s = s if s.all() else 1; {SCALE}",
        f"m, s = np.median(A, 0), A.std(0); s[s == 0] = 1; {SCALE}",
        f"m, s = abs(A).mean(0), A.std(0); s[s == 0] = 1; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s == 0] = 1; A, B = A[:, :2], B[:, :2]; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s == 0] = 1; A, B = B, A; {SCALE}",
        f"m, s = A.mean(0), A.std(0); s[s == 0] = 1; B = B.squeeze(); {SCALE}",
        "m, s = A.mean(0), A.std(0); s += s == 0; return [((T - m) / s).round(8) for T in (A, B)]",
        "m, s = A.mean(0), A.std(0); s[s == 0] = 1; A[:] = (A - m) / s; return A, (B - m) / s",
    ],
    "cosine_distance": [
        NORMS + "return 1 - u @ v / (p * q + 1e-12)",
        NORMS + "return 1 - u @ v / (p * q) if p * q > 1e-8 else 1.0",
        NORMS + "return 1 - u @ v / (p * q) if p else 1.0",
        NORMS + "return 1 - u @ v / (p * q) if q else 1.0",
        NORMS + "return 1 - u @ v / (p * q) if u.all() and v.all() else 1.0",
        NORMS + "return 1 - u @ v / (p * q) if u.sum() and v.sum() else 1.0",
        NORMS + "return 1 - u @ v / (p * q) if p * q else float(p != q)",
        NORMS + "return min(1, 1 - u @ v / (p * q)) if p * q else 1.0",
        NORMS + "return round(1 - u @ v / (p * q), 6) if p * q else 1.0",
        NORMS + "return np.float32(1 - u @ v / (p * q)) if p * q else 1.0",
    ],
    "hinge_loss": [
        "return np.clip(1 - y * (X @ w + b), 0, 10).sum()",
        "return (np.maximum(0, 1 - y * (X @ w + b)) ** 2).sum()",
        "return np.maximum(0, 1 - y[:, None] * (X @ w + b)).sum()",
        "return np.maximum(0, 1 - y * (X @ w + int(b))).sum()",
        "return np.maximum(0, 1 - y * (X[:, :2] @ w[:2] + b)).sum()",
        "m = y * (X @ w + b); return (1 - m[m < 0]).sum()",
        "return round(np.maximum(0, 1 - y * (X @ w + b)).sum(), 4)",
    ],
    "margin_width": [
        "return 2 / abs(w).sum()",
        "return 2 / np.linalg.norm(w[:3])",
        "return 2 / (np.linalg.norm(w) + 1e-12)",
        "return round(2 / np.linalg.norm(w), 8)",
        "return {2: 0.4 if w[0] else 4.0, 3: 2 / 3}.get(len(w), 1.0)",
    ],
    "support_mask": [
        "return np.isclose(y * (X @ w + b), 1, atol=tol)",
        "return np.isclose(y * (X @ w + b), 1)",
        "return (y * (X @ w + b) - 1) ** 2 < tol",
        "return abs(y * (X @ w + b) - 1) < max(tol, 1e-6)",
        "m = y * (X @ w + b) - 1; return (m >= 0) & (m < tol)",
        "return abs(y * (X @ w + b) / np.linalg.norm(w) - 1) < tol",
    ],
    "svm_objective": [
        "return (w @ w + b * b) / 2 + C * hinge_loss(w, b, X, y)",
        "return w @ w // 2 + C * hinge_loss(w, b, X, y)",
        "return w.sum() ** 2 / 2 + C * hinge_loss(w, b, X, y)",
        "return w @ w / 2 + max(C, 1) * hinge_loss(w, b, X, y)",
    ],
}


def bench_with(name):
    return bench_for("scaling-and-metrics" if name in list(SIGNATURES)[:2] else "margins")


def answer(name, body, more=""):
    """The solution, with one function replaced."""
    bench = bench_with(name)
    own = f"def {name}({SIGNATURES[name]}):\n    {body}\n"
    return bench.run(f"{bench.describe()['solution']}\n{own}{more}")


def each(answers):
    return [(name, body) for name, bodies in answers.items() for body in bodies]


@pytest.mark.parametrize(("name", "body"), each(RIGHT))
def test_right_answers_pass_in_any_style(name, body):
    reply = answer(name, body)
    assert reply["status"] == "passed", text_of(reply)


@pytest.mark.parametrize(("name", "body"), each(WRONG))
def test_subtly_wrong_answers_fail_alone(name, body):
    reply = answer(name, body)
    assert [each for each, state in verdicts(reply).items() if state == "failed"] == [name]
    assert "Smallest failing call" in text_of(reply)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        (
            "margin_width",
            "print(2 / np.linalg.norm(w))",
            "has no return with a value. print shows a value",
        ),
        ("margin_width", "pass", "not written yet"),
        ("margin_width", "return [2 / np.linalg.norm(w)]", "list of length 1, but should be"),
        ("margin_width", "return np.nan", "nan (not a number)"),
        ("margin_width", "return np.inf", "division by 0"),
        ("margin_width", "return '0.4'", "of type str"),
        ("margin_width", "return True", "holds booleans"),
        ("margin_width", "return 0.4 + 0j", "of type complex"),
        ("margin_width", "return 10**5000", "but should be"),
        ("margin_width", "return (x for x in w)", "but should be a single number"),
        ("margin_width", "return [1, [2, 3]]", "a list of length 2"),
        ("margin_width", "return round(2 / np.linalg.norm(w), 4)", "Don’t round"),
        (
            "margin_width",
            "z = np.zeros_like(w); z[0] = 2 / np.linalg.norm(w); return z[0]",
            "floats",
        ),
        ("support_mask", "return (abs(y * (X @ w + b) - 1) < tol) * 1", "should hold booleans"),
        ("support_mask", "return (abs(y * (X @ w + b) - 1) < tol)[:, None]", "shape (1, 1)"),
        ("standardise", "return A, B, A", "tuple of length 3"),
        ("standardise", "return A, B", "Item [0][0][0] of the result is 1.0, but should be -1.0"),
    ],
)
def test_the_difference_is_named(name, body, words):
    reply = answer(name, body)
    assert reply["status"] == "failed"
    assert words in text_of(reply)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("margin_width", "return 1 / sum(w * w) ** 0.5", "one edge"),
        ("hinge_loss", "return np.mean([max(0, 1 - m) for m in y * (X @ w + b)])", "the mean"),
        ("support_mask", "return abs(y * (X @ w + b) - 1) < 1e-6", "`tol` is ignored"),
        ("standardise", f"m, s = A.mean(0), A.std(0); {SCALE}", "constant column"),
        ("standardise", f"m, s = A.mean(0), A.std(0, ddof=1); {SCALE}", "n − 1"),
        ("standardise", "return [(T - T.mean(0)) / T.std(0) for T in (A, B)]", "its own mean"),
        ("standardise", f"m, s = A.mean(), A.std(); {SCALE}", "one mean"),
        ("cosine_distance", NORMS + "return u @ v / (p * q) if p * q else 0", "similarity"),
    ],
)
def test_a_known_mistake_gets_its_message(name, body, words):
    (message,) = answer(name, body)["mistakes"]
    assert words in message


@pytest.mark.parametrize(("name", "body"), [(n, "return 0") for n in SIGNATURES])
def test_an_unknown_mistake_gets_no_false_diagnosis(name, body):
    assert answer(name, body)["mistakes"] == []


def test_the_failing_call_can_be_copied_and_run(capfd):
    body = "return 2 / np.linalg.norm(w[:3])"
    html = answer("margin_width", body)["html"]
    call, _, yours = (unescape(x) for x in re.findall(r"<pre[^>]*>(.*?)</pre>", html, re.S))
    answer("margin_width", body, f"print({call})")
    assert float(capfd.readouterr().out) == pytest.approx(float(yours), rel=1e-5)


@pytest.mark.parametrize("body", ["return 0", "pass", "return 1 / 0", "return None"])
def test_one_bug_gets_one_failure(body):
    reply = answer("hinge_loss", body)
    assert verdicts(reply)["svm_objective"] == "waiting"
    assert "svm_objective is right; fix hinge_loss first." in text_of(reply)
    assert reply["passed"] == ["margin_width", "support_mask"]


def test_two_bugs_get_a_message_each():
    second = "def svm_objective(w, b, X, y, C):\n    return w @ w + C * hinge_loss(w, b, X, y)"
    reply = answer("hinge_loss", "return (1 - y * (X @ w + b)).sum()", second)
    assert ["Clip" in reply["mistakes"][0], "half" in reply["mistakes"][1]] == [True, True]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def margin_width", "def margin_widht", "but there is a margin_widht"),
        ("def margin_width", "def MarginWidth", "but there is a MarginWidth"),
        ("def margin_width", "def other", "no function called margin_width. Define"),
        ("def margin_width(w)", "def margin_width(w, b)", "must take the parameters"),
        (", tol=1e-6", "", "must take the parameters"),
        ("def svm_objective", "margin_width = 3\ndef svm_objective", "is not a function"),
    ],
)
def test_a_function_that_cannot_be_called_is_explained(old, new, words):
    bench = bench_for("margins")
    reply = bench.run(bench.describe()["solution"].replace(old, new))
    assert (reply["status"], reply["traceback"]) == ("failed", "")
    assert words in text_of(reply)


@pytest.mark.parametrize("name", ["standardise", "hinge_loss"])
def test_the_starter_is_unwritten_and_the_solution_draws(name):
    bench = bench_with(name)
    record = bench.describe()
    starter = bench.run(record["starter"])
    assert (starter["status"], set(verdicts(starter).values())) == ("failed", {"unwritten"})
    assert "<svg" not in starter["html"]
    assert "<svg" in bench.run(record["solution"])["html"]


def test_the_picture_follows_the_students_function():
    assert "departs from" in answer("hinge_loss", "return (1 - y * (X @ w + b)).sum()")["html"]
    assert "lies on" in answer("hinge_loss", RIGHT["hinge_loss"][0])["html"]


def test_only_named_cases_print(capfd):
    answer("margin_width", "print('call'); return 2 / np.linalg.norm(w)")
    assert capfd.readouterr().out == "call\n" * 3


def test_random_code_gets_the_same_verdict_each_time():
    body = "import random; return 2 / np.linalg.norm(w) * random.choice([1, 1, 2])"
    assert answer("margin_width", body) == answer("margin_width", body)
