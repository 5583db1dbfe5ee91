"""Browsers that have only the shell's saving code, run under Node by tabs.mjs."""

import json
import subprocess

from support.sites import ROOT
from tinkerbook.author.runtime.node import NODE

LESSON = "ch1/slope"
KEY = f"tinkerbook / lesson {LESSON}"
HOUR = 3_600_000
DAY = 24 * HOUR


def fixture(name):
    return json.loads((ROOT / f"tests/fixtures/progress-{name}.json").read_bytes())


class Browser:
    def __init__(self, node, number):
        self.node, self.number = node, number

    def do(self, action, *values):
        request = {"action": action, "browser": self.number, "values": values}
        print(json.dumps(request), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def look(self, section="exercises"):
        return self.do("look", section)

    def write_and_run(self, code):
        self.do("edit", "exercises", code)
        self.do("run", "exercises")

    def lessons(self):
        return self.do("export")["lessons"]


def node_browsers():
    """Yields a way to make new browsers, whose clocks are ahead by the given milliseconds."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [NODE, "tests/support/tabs.mjs"], cwd=ROOT, encoding="utf-8", **pipes
    ) as node:

        def browsers(*ahead):
            Browser(node, 0).do("start", *ahead)
            return [Browser(node, number) for number in range(len(ahead))]

        yield browsers


def codes(seen):
    return {seen["code"], *seen["earlier"]} - {"starter"}
