"""The report for each way in which a run can end."""

from typing import TYPE_CHECKING

from ..markup import Html, join, tag
from ..runner import errors, pasted
from ..runner.clock import TimeUp
from ..runner.program import Program
from ..runner.prose import paragraph
from ..words import say
from . import feedback
from .grade import Verdict

if TYPE_CHECKING:
    from ..messages.runs import Mark, Report, Status

_MOST_MARKS = 200
_LONGEST_QUESTION = 300


def _report(
    status: "Status", headline: str, advice: str = "", html: Html | None = None
) -> "Report":
    return {
        "status": status,
        "headline": headline,
        "advice": advice.replace("`", ""),
        "html": html or Html(),
        "traceback": "",
        "marks": [],
        "repaired": None,
        "passed": None,
        "mistakes": [],
        "doubt": None,
        "overrules": False,
        "model": None,
    }


def finished() -> "Report":
    return _report("passed", say("runner.finished"))


def graded(verdicts: list[Verdict]) -> "Report":
    passed = [verdict.name for verdict in verdicts if verdict.state == "passed"]
    raised = [errors.diagnose(v.shown.error) for v in verdicts if v.shown and v.shown.error]
    first_advice = [f"{v.name}: {text}" for v in verdicts for text in feedback.advice(v)][:1]
    tracebacks = dict.fromkeys(each.traceback for each in raised if each.traceback)
    status: Status = "passed" if len(passed) == len(verdicts) else "error" if raised else "failed"
    return _report(status, feedback.summary(verdicts), "".join(first_advice)) | {
        "traceback": "\n\n".join(tracebacks),
        "marks": [_mark(each.line, each.last_line) for each in raised if each.line]
        + [_mark(x.line, x.sentence.replace("`", "")) for v in verdicts for x in v.breaches],
        "passed": passed,
        "mistakes": [verdict.mistake.message for verdict in verdicts if verdict.mistake],
        "unexplained": [verdict.name for verdict in verdicts if _is_unexplained(verdict)],
    }


def _is_unexplained(verdict: Verdict) -> bool:
    return bool(verdict.shown) and not (
        verdict.mistake or verdict.breaches or verdict.suite.function.scoring
    )


def in_training(progress: str, html: Html) -> "Report":
    return _report("stopped", progress, html=html) | {"held": True}


def asking(program: Program) -> "Report | None":
    """The report for a run that reached an `input()` with no answer yet, or else None."""
    if (question := program.keyboard.question) is None:
        return None
    report = _report("stopped", say("editor.asking"), html=join(*program.pictures))
    return report | {"question": question[-_LONGEST_QUESTION:]}


def ended(error: BaseException, code: str, time_limit: float) -> "Report":
    """The report for a run that raised an error, or ran out of time, before it had a grade."""
    if isinstance(error, TimeUp):
        sentence = say("editor.timeout", seconds=f"{time_limit:g}")
        return _on_line("stopped", sentence, error.line, sentence)
    return _pasted(code, error) or _raised(error)


def fix_button(words: str) -> Html:
    """A button that puts the report's repaired code in the editor."""
    return tag("button", say(words), type="button", data_action="fix")


def _mark(line: int, message: str, columns: tuple[int, int] | None = None) -> "Mark":
    return {"line": line, "message": message, "columns": columns}


def _on_line(status: "Status", sentence: str, line: int | None, mark: str) -> "Report":
    text = say("runner.on_line", line=line, text=sentence) if line else sentence
    report = _report(status, say(f"editor.status_{status}"), text, paragraph(text))
    return report | {"marks": [_mark(line, mark)] if line else []}


def _raised(error: BaseException) -> "Report":
    diagnosis = errors.diagnose(error)
    report = _on_line("error", diagnosis.sentence, diagnosis.line, diagnosis.last_line)
    return report | {"traceback": diagnosis.traceback}


def _pasted(code: str, error: BaseException) -> "Report | None":
    strays = pasted.find_strays(code) if isinstance(error, SyntaxError) else []
    if not strays:
        return None
    marks = []
    first_lines: dict[str, int] = {}
    for stray in strays[:_MOST_MARKS]:
        column = stray.start - code.rfind("\n", 0, stray.start) - 1
        line = code.count("\n", 0, stray.start) + 1
        columns = column, column + len(stray.text)
        marks.append(_mark(line, stray.message.replace("`", ""), columns))
        first_lines.setdefault(stray.message, line)
    texts = [say("runner.on_line", line=line, text=text) for text, line in first_lines.items()]
    return _raised(error) | {
        "advice": texts[0].replace("`", ""),
        "html": join(*map(paragraph, texts), fix_button("runner.fix")),
        "marks": marks,
        "repaired": pasted.repair(code, strays),
    }
