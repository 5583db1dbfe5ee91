"""Compile one lesson: parse it, compute it under Pyodide, and render it."""

import base64
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from markupsafe import Markup

from ...core.messages.rendering import Draw, Drawer, Outcome, Rendering, Settings
from ...core.view.parts import Formula
from ..cache.folders import digest
from ..checks.lint import slip_in
from ..checks.unfinished import LooseEnd, loose_ends
from ..faults import Faults
from ..packages import lesson_packages
from ..packages.packing import Packed, pack_packages
from ..reading.blocks import Block, Document
from ..reading.course import Chapter, Course, Lesson, Primer, in_order
from ..reading.data_files import DataFiles, is_data_suffix
from ..reading.files import misnamed, suggestion
from ..reading.sources import Sources
from ..records.compiled import Compiled
from ..runtime.host import Request
from ..runtime.packs import make_pack
from .as_notebook import Notebook
from .blocks import BlockRenderer
from .computed import Computed
from .earlier_answers import Recall
from .prose import Prose
from .questions import SEEDS, Variant, fit_to_ask, flaws_of

T = TypeVar("T")

_REMEDIES_FOR_TWINS = {
    "task": 'Rename one function; or, for a second list of tasks, name its Lab with lab = "…".',
    "exercise": "Put a second exercise in its own file, and name that: ::: exercise other.",
}


class Compiler:
    def __init__(self, course: Course, lesson: Lesson, host: Recall) -> None:
        self.course, self.lesson, self.host = course, lesson, host
        self.faults = Faults()
        self.primers = [course.primers[n] for n in lesson.settings.primers if n in course.primers]
        written: list[Lesson | Chapter | Primer] = [lesson, lesson.chapter, *self.primers]
        self.documents = [Document(each.file, each.body, slip_in, self.faults) for each in written]
        self.blocks = [b for each in self.documents for b in each.blocks.values() if b.id]
        self.exercises = [block.id for block in self.blocks if block.kind == "exercise"]
        entries = [lesson.file.with_name(f"{stem}.py") for stem in (lesson.main, *self.exercises)]
        self.sources = Sources(course.root, entries, self.faults)
        for block in self.blocks:
            if block.kind == "snippet":
                self.sources.add_imported_by(block.node.content, lesson.file.parent)
        beside = [file for file in in_order(lesson.file.parent) if file.suffix == ".py"]
        self.packages = lesson_packages(course, lesson, self.faults)
        self.data = self._data_files()
        self.sources.unreadable |= self.data.unreadable
        inputs = {*self.sources.texts, *beside, *self.packages.inputs, *self.data.looked_at}
        self.inputs = sorted(map(str, inputs))
        # A value that cannot be computed stays 0, so that the maths around it is still checked.
        values = {source: "0" for each in self.documents for source in each.values}
        self.prose = Prose(course.root, host, values, self.faults)
        self.computed = Computed()
        self.numbers: dict[str, float] = {}
        self.draws: dict[str, list[Draw]] = {}
        self.bytecode: dict[str, bytes] = {}

    def _data_files(self) -> DataFiles:
        """Where two files have one name, the first to be added is the one that editors open."""
        lesson = self.lesson
        data = DataFiles(self.course.root, lesson.file.parent, self.faults)
        for pattern in lesson.settings.files:
            data.add_listed(pattern, lesson.file, lesson.setting_fault("files", "").line)
        code = [(b.file, b.node.content) for b in self.blocks if b.kind == "snippet"]
        code += [(each.file, value) for each in self.documents for value in each.values]
        code += self.sources.texts.items()
        for file, text in sorted(code, key=lambda each: each[0].parent != lesson.file.parent):
            data.add_named_in(text, file)
        return data

    def compile(self) -> Compiled:
        """What is wrong is left in `faults`."""
        # A block that could not be read would make its lab or exercise look forgotten.
        is_whole = not self.faults
        self._check_ids([(block.kind, block.id, block) for block in self.blocks])
        wheels, packages = [wheel.file for wheel in self.packages.wheels], self._packed_packages()
        settings = json.dumps(self._settings(), default=str).encode()
        packed = self.sources.mounted() | self.data.mounted() | {"/course/lesson.json": settings}
        # Only the build reads this pack, so it is not worth compressing well.
        self.host.mount(make_pack(packed, level=1), packages)
        # The lab and the exercises cannot import each other, so an edit to one spares the other.
        self._compute(digest(settings, self._digest_without(self.exercises, wheels)))
        self._describe_exercises(self._digest_without([self.lesson.main], wheels))

        flaws = list(self._settle_questions())
        renderer = BlockRenderer(self.course, self.lesson, self.prose, self.computed)
        self.prose.render_block = renderer
        body = self.prose.document(self.documents[0])
        headings = [heading for heading in self.prose.headings if heading["tag"] == "h2"]
        reference, *primers = map(self.prose.document, self.documents[1:])
        asked = [block for block in self.blocks if block.kind == "question" and not self.faults]
        for_review = {block.id: renderer.for_review(block) for block in asked}
        self.prose.place = self.lesson.chapter.file, self.lesson.chapter.line_of("aim")
        notebook = Notebook(self.course, self.lesson, self.prose.values, self.computed)
        return Compiled(
            body=body,
            primers=[
                {"title": primer.settings.title, "html": html}
                for primer, html in zip(self.primers, primers, strict=True)
            ],
            reference=reference,
            aim=self.prose.inline(self.lesson.chapter.settings.aim),
            picture=self._picture() if is_whole else "",
            headings=headings,
            links=list(dict.fromkeys(self.prose.links)),
            files={
                at: str(file) for at, file in (self.prose.files | self.data.published()).items()
            },
            data=self.data.offered,
            sources={
                self.sources.name(file): file in self.data.sources() or is_data_suffix(file)
                for file in [*self.prose.files.values(), *self.data.sources()]
            },
            notebook=notebook.as_json(self.documents[0], self.data.offered),
            encoded_pack=base64.b64encode(make_pack(packed | self.bytecode)).decode(),
            wheels=list(map(str, wheels)),
            packages=packages,
            blocks=[r for b in self.blocks if (r := self.computed.record(b))],
            for_review=for_review,
            loose_ends=[*loose_ends(self.lesson, self.blocks, self.sources, is_whole), *flaws],
        )

    def _packed_packages(self) -> Packed | None:
        in_editors = [block.node.content for block in self.blocks if block.kind == "snippet"]
        main = self.lesson.file.with_name(f"{self.lesson.main}.py")
        in_labs = Sources(self.course.root, [main], Faults()).texts.values()
        return pack_packages(self.packages, [*in_editors, *self.sources.texts.values()], in_labs)

    def _digest_without(self, stems: list[str], wheels: list[Path]) -> str:
        """Of all that Python can see, except these files of the lesson's."""
        files = self.sources.mounted() | self.data.mounted()
        for stem in stems:
            name = self.sources.name(self.lesson.file.with_name(f"{stem}.py"))
            files.pop(f"/course/{name}", None)
        contents = (part for file in sorted(files.items()) for part in file)
        return digest(json.dumps(self.course.words), *map(str, wheels), *contents)

    def _settings(self) -> Settings:
        """What the core needs to know of the lesson's Markdown."""
        formulas = {}
        for tex, place in sorted(self.sources.formulas.items()):
            self.prose.place = place
            marked = rf"\displaystyle {Formula.with_placeholders(tex)}"
            formulas[tex] = self.prose.typeset(marked, display=False)
        return {
            "folder": self.sources.name(self.lesson.file.parent),
            "main": self.lesson.main,
            "words": self.course.words,
            "formulas": formulas,
            "exercises": self.exercises,
            "labs": {
                block.id: {
                    "lab": lab.lab,
                    "view": lab.view,
                    "controls": lab.controls,
                    "start": lab.start,
                    "tasks": block.kind == "tasks",
                }
                for block in self.blocks
                if (lab := block.lab)
            },
        }

    def _ask(self, request: Request, inputs: str, file: Path) -> Any:
        return self.faults.unless_failed(self.host.ask(request, inputs), self.course.root, file, 1)

    def _unless_error(self, outcome: Outcome[T], file: Path, line: int) -> T | None:
        if outcome["error"]:
            self.faults.add_python_error(outcome["error"], self.course.root, file, line)
        return outcome["value"]

    def _compute(self, inputs: str) -> None:
        values = {v: (d.file, line) for d in self.documents for v, line in d.values.items()}
        questions = [(block, block.question) for block in self.blocks if block.question]
        numbers = {n: block for block, each in questions if not each.draw for n in each.numbers}
        draws: dict[str, Drawer] = {
            block.id: {
                "function": question.draw,
                "seeds": SEEDS,
                "values": list(block.drawn_values),
                "numbers": question.numbers,
            }
            for block, question in questions
            if question.draw
        }
        request: Request = {
            "op": "render",
            "values": list(values),
            "numbers": list(numbers),
            "draws": draws,
        }
        code = self.lesson.file.with_name(f"{self.lesson.main}.py")
        labs = [block for block in self.blocks if block.lab]
        if labs and not code.is_file():
            self._report_missing(code, labs[0])
            return
        if self.sources.unreadable:
            return  # That is already reported, and the code would only fail for want of it.
        reply: Rendering | None = self._ask(
            request, inputs, code if code.is_file() else self.lesson.file
        )
        if reply is None:
            return
        self.bytecode = {path: base64.b64decode(each) for path, each in reply["bytecode"].items()}
        for source, place in values.items():
            result = reply["values"][source]
            if result["error"]:
                result["error"]["message"] += f" (in {{{{ {source} }}}})"
            if (text := self._unless_error(result, *place)) is not None:
                self.prose.values[source] = text
        for source, block in numbers.items():
            number = self._unless_error(reply["numbers"][source], block.file, block.line)
            if number is not None:
                self.numbers[source] = number
        for block in self.blocks:
            if block.lab and (
                lab := self._unless_error(reply["labs"][block.id], block.file, block.line)
            ):
                self.computed.labs[block.id] = lab
                if block.kind == "tasks" and not lab["tasks"]:
                    message = (
                        f"This lab has no tasks. Add one with @{block.lab.lab}.task in lab.py, or "
                        "place it with ```lab and an id."
                    )
                    self.faults.add(block.file, block.line, message)
            elif block.id in draws and (
                made := self._unless_error(reply["draws"][block.id], block.file, block.line)
            ):
                self.draws[block.id] = made
        self._check_ids(
            [
                ("task", task["id"], block)
                for block in labs
                if block.kind == "tasks" and block.id in self.computed.labs
                for task in self.computed.labs[block.id]["tasks"]
            ]
        )

    def _settle_questions(self) -> Iterator[LooseEnd]:
        """Choose each question's draws. Yields what `check` would refuse in them."""
        for block in self.blocks:
            if block.question:
                # Draws that could not be made are already reported, and their values stay 0.
                values = self.prose.values | dict.fromkeys(block.drawn_values, "0")
                draws = self.draws.get(block.id, [{"values": values, "numbers": self.numbers}])
                variants = [Variant(block.question, draw) for draw in draws]
                self.computed.questions[block.node] = fit_to_ask(variants)
                if block.id in self.draws or not block.question.draw:
                    yield from ((str(block.file), block.line, flaw) for flaw in flaws_of(variants))

    def _describe_exercises(self, inputs: str) -> None:
        for block in self.blocks:
            if block.kind != "exercise":
                continue
            file = self.lesson.file.with_name(f"{block.id}.py")
            request: Request = {"op": "describe_exercise", "file": block.id}
            if not file.is_file():
                self._report_missing(file, block)
            elif not self.sources.unreadable and (record := self._ask(request, inputs, file)):
                self.computed.exercises[block.id] = record

    def _report_missing(self, file: Path, block: Block) -> None:
        remedy = misnamed(file) or "Add it, or correct the name."
        message = f"There is no {file.name} beside {self.lesson.file.name}. {remedy}"
        self.faults.add(block.file, block.line, message)

    def _check_ids(self, named: list[tuple[str, str, Block]]) -> None:
        """Labs share one set of ids, and so do questions and predictions."""
        seen = set()
        for kind, name, block in named:
            key = {"tasks": "lab", "predict": "question"}.get(kind, kind), name
            if key in seen:
                remedy = _REMEDIES_FOR_TWINS.get(kind, "Give one of them another id.")
                message = f"The {key[0]} {name!r} is on this page twice. {remedy}"
                self.faults.add(block.file, block.line, message)
            seen.add(key)

    def _picture(self) -> str:
        labs = {b.id: b for b in sorted(self.blocks, key=lambda b: b.kind != "tasks") if b.lab}
        described = {name: lab for name in labs if (lab := self.computed.labs.get(name))}
        pictures = {name: drawn for name, lab in described.items() if (drawn := lab["picture"])}
        wanted = self.lesson.settings.picture
        if wanted and wanted not in labs:
            message = f"No lab here is called {wanted!r}. {suggestion(wanted, pictures)}"
            self.faults.append(self.lesson.setting_fault("picture", message))
        elif wanted in described and wanted not in pictures:
            remedy = f"Use one of: {', '.join(pictures)}." if pictures else "Remove this setting."
            message = f"The lab {wanted!r} starts with no plot to make a picture of. {remedy}"
            self.faults.append(self.lesson.setting_fault("picture", message))
        return Markup(pictures.get(wanted or next(iter(pictures), ""), ""))
