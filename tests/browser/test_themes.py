import pytest
from playwright.sync_api import expect

from tinkerbook.author.reading.light_dark import lower_light_dark

PAPER = {"light": "rgb(252, 251, 248)", "dark": "rgb(21, 23, 28)"}
INK = {"light": "rgb(1, 2, 3)", "dark": "rgb(4, 5, 6)"}


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_a_courses_colours_follow_the_system_the_switch_and_print(student, demo, system, other):
    page = student.page
    page.emulate_media(color_scheme=system)
    page.goto(demo)
    own = f":root {{ --ink: light-dark({INK['light']}, {INK['dark']}) }}"
    page.add_style_tag(content=lower_light_dark(own))
    body = page.locator("body")
    for theme in (system, other):
        expect(body).to_have_css("background-color", PAPER[theme])
        expect(body).to_have_css("color", INK[theme])
        page.emulate_media(media="print")
        expect(body).to_have_css("color", INK["light"])
        page.emulate_media(media="screen")
        page.click("#theme")
