"""All of the course's data has a licence, and its terms show the meaning that fits."""

from support.sites import COURSE, shared_host
from tinkerbook.author.commands.build import compile_course
from tinkerbook.author.faults import Faults
from tinkerbook.author.site.credits import uncredited_data
from tinkerbook.author.site.glossary import Glossary


def test_every_data_file_is_credited(site):
    assert uncredited_data(site.course, site.lessons.values()) == []


def test_attention_has_its_own_masks_and_weights():
    only = ["ml1", "ml10/soft-lookup", "ml10/order-and-masks"]
    _, lessons = compile_course(COURSE, shared_host(), only, Faults())
    glossary, lesson = Glossary(lessons), list(lessons)[-1]
    shown = {term.name for term in glossary.linked(lesson, lesson.settings.everyday)[1]}
    assert shown >= {"causal mask", "attention weight"} and not shown & {"mask", "weight"}
    assert {term.name for term in glossary.terms} >= {"axis", "shape", "training"}
