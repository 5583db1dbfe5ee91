"""Render verdicts as the HTML that a student sees."""

from functools import partial

from ..exercise.trials import Trial
from ..markup import Html, join, tag
from ..results.notation import Style
from ..runner.errors import diagnose
from ..runner.program import SOURCE_LIMIT
from ..runner.prose import code_to_copy, paragraph
from ..words import say
from .grade import Verdict
from .written_calls import call_source

_MOST_TYPED = 1000


def summary(verdicts: list[Verdict]) -> str:
    passed = sum(verdict.state == "passed" for verdict in verdicts)
    if not all(verdict.suite.function.is_called_directly for verdict in verdicts):
        key = "grading.all_passed" if passed == len(verdicts) else "grading.some_passed"
        return say(key, passed=passed, total=len(verdicts))
    if passed == len(verdicts):
        return say("runner.all_passed")
    return say("runner.some_passed", passed=passed, total=len(verdicts))


def advice(verdict: Verdict) -> list[str]:
    """What to say about one function, most useful first."""
    sentences = [breach.sentence for breach in verdict.breaches]
    if verdict.mistake:
        sentences.append(verdict.mistake.message)
    if verdict.swapped_call:
        sentences.append(verdict.swapped_call)
    if trial := verdict.shown:
        if trial.difference:
            sentences.append(trial.difference.sentence())
        elif trial.error:
            sentences.append(diagnose(trial.error).sentence)
    return sentences + verdict.notes


def findings(verdict: Verdict) -> Html:
    """A verdict's details.

    Showing a student's values can run their code, so call this in the run.
    """
    failure = verdict.shown and _failure(verdict, verdict.shown)
    return join(_checks(verdict), *map(paragraph, advice(verdict)), failure)


def render(verdict: Verdict, found: Html) -> Html:
    state = tag("span", say(f"runner.state_{verdict.state}"), class_="verdict-state")
    return tag(
        "section",
        tag("p", tag("code", verdict.name, translate="no"), " ", state, class_="verdict-title"),
        found,
        *verdict.pictures,
        class_="verdict",
        data_function=verdict.name,
        data_verdict=verdict.state,
    )


def _checks(verdict: Verdict) -> Html:
    pairs = [(trial.case, trial.passed) for trial in verdict.trials]
    pairs = pairs or [(case, False) for case in verdict.suite.cases]
    scores = {id(trial.case): f": {trial.score}" for trial in verdict.trials if trial.score}
    checks = [_check(c.name + scores.get(id(c), ""), passed) for c, passed in pairs if c.name]
    if generated := [passed for case, passed in pairs if not case.name]:
        label = say("runner.generated", passed=sum(generated), total=len(generated))
        checks.append(_check(label, all(generated)))
    return tag("ul", *checks, class_="checks")


def _check(label: str, passed: bool) -> Html:
    state = say("runner.state_passed" if passed else "runner.case_failed")
    sign = tag("span", "✓" if passed else "✗", role="img", aria_label=state)
    return tag("li", sign, " ", label, data_check="", data_passed=str(passed).lower())


def _failure(verdict: Verdict, trial: Trial) -> Html:
    case, found, function = trial.case, trial.difference, verdict.suite.function
    if function.scoring and not trial.error:
        return Html()  # The rows are hidden, and there is no one right answer to show.
    style = found.style if found else Style(noise=min(case.tolerance.noise, 1e-12))
    marked = found.path if found and found.path else None
    right = "runner.one_right_answer" if function.referee else "runner.expected"
    rows = {
        "grading.typed": "\n".join(case.typed or ())[:_MOST_TYPED],
        right: None if function.scoring else style.html(case.expected, marked),
        "runner.actual": diagnose(trial.error).last_line
        if trial.error
        else style.html(trial.result, marked),
        "runner.printed": None if function.prints and not trial.error else trial.printed,
    }
    title = say("runner.named_call", name=case.name) if case.name else say("runner.generated_call")
    if function.is_script:
        title = say("grading.named_run", name=case.name) if case.name else say("grading.other_run")
    values = [
        tag("div", tag("dt", say(key)), tag("dd", tag("pre", value, translate="no")))
        for key, value in rows.items()
        if value
    ]
    return join(_call(title, verdict, trial), tag("dl", *values, class_="values"))


def _call(title: str, verdict: Verdict, trial: Trial) -> Html:
    call = partial(call_source, verdict.suite.function, trial.case.arguments)
    if not (brief := call(brief=True)):
        return Html() if verdict.suite.function.has_one_outcome else tag("p", title)
    shown = tag("div", tag("p", title), tag("pre", brief, translate="no"), class_="call")
    if verdict.suite.function.scoring:
        return shown
    whole = call()
    if brief == whole:
        return code_to_copy(title, whole)
    fold = tag("details", tag("summary", say("runner.whole_call")), code_to_copy("", whole))
    return join(shown, fold if len(whole) <= SOURCE_LIMIT else None)
