"""A script exercise: top-level code with no function. Each case runs all of it again."""

import ast
from contextlib import suppress
from typing import Any, Unpack

from ..faults import LessonError
from ..runner.program import Program, compiled, run_code
from .function import Function, NamedCase, Options
from .observed import UNSET, at_console
from .scenario import returned
from .source import Code, definition, free_names
from .unfinished import why_unwritten


class Script(Function):
    """The solution's parameters are the script's input variables, and it returns the outputs."""

    is_called_directly = False
    is_script = True

    def __init__(self, code: Code, **options: Unpack[Options]) -> None:
        options.setdefault("prints", "print" in free_names(code))
        super().__init__(code, **options)
        self.targets = []
        self.labels = returned(code)
        if isinstance(definition(code).body[-1], ast.Return) and not (
            self.labels and all(label.isidentifier() for label in self.labels)
        ):
            raise LessonError(
                "A script's one `return` names the variables to compare, as in `return low, high`."
            )
        if any(each.default is not each.empty for each in self.signature.parameters.values()):
            raise LessonError(f"{self.name} has a default. Give that variable in each case.")
        self.has_one_outcome = not self.signature.parameters and "input" not in free_names(code)

    def named_cases(self) -> list[NamedCase]:
        if self.has_one_outcome and not self.cases:
            return [NamedCase(self.name, {}, self.line)]
        return self.cases

    def rehearse(self, program: Program) -> None:
        """Run the script once with its output on show, using the first case's typed input."""
        first = self.named_cases()[:1]
        typed = self.split(first[0].arguments)[1] if first else None
        try:
            with at_console(typed or (), program), suppress(SystemExit):
                program.execute()
        except Exception as error:
            if not (isinstance(error, self.raises) or why_unwritten(program, self)):
                raise

    def theirs(self, program: Program) -> Code:
        code = compiled(self._with_case_values(program.tree))

        def run(*arguments: Any) -> Any:
            given = dict(zip(self.signature.parameters, arguments, strict=True))
            builtins = program.names["__builtins__"] | {"display": lambda *_: None}
            names = {"__name__": "__main__", "__builtins__": builtins, "__case__": given, **given}
            with suppress(SystemExit):
                run_code(code, names)
            left = tuple(names.get(label, UNSET) for label in self.labels)
            return left[0] if len(left) == 1 else left or None

        return run

    def _with_case_values(self, tree: ast.Module) -> ast.Module:
        """After the line that first sets an input variable, set it to the case's value."""
        waiting, body = set(self.signature.parameters), []
        for statement in tree.body:
            body.append(statement)
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
                stored = waiting & {each.id for each in names if isinstance(each.ctx, ast.Store)}
                lines = (ast.parse(f"{name} = __case__[{name!r}]").body[0] for name in stored)
                body += [ast.increment_lineno(each, statement.lineno - 1) for each in lines]
                waiting -= stored
        return ast.Module(body, [])
