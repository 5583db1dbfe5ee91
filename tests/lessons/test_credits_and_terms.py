"""All of the course's data has a licence, and its terms show the meaning that fits."""

from tinkerbook.author.site.credits import uncredited_data
from tinkerbook.author.site.glossary import Glossary


def test_every_data_file_is_credited(site):
    assert uncredited_data(site.course, site.lessons.values()) == []


def test_attention_has_its_own_masks_and_weights(site):
    glossary = Glossary(site.lessons)
    [lesson] = [each for each in site.lessons if each.id == "ml10/order-and-masks"]
    shown = {term.name for term in glossary.linked(lesson, lesson.settings.everyday)[1]}
    assert shown >= {"causal mask", "attention weight"} and not shown & {"mask", "weight"}
    assert {term.name for term in glossary.terms} >= {"axis", "shape", "training"}
