"""Training in a lab, and drawing on its pad."""

from playwright.sync_api import expect


def train(student, control):
    """Up to the step in the control's box. The result is the same at any pace, so it has none."""
    button = control.locator("[data-train]")
    button.evaluate("button => delete button.dataset.pace")
    student.activate(button)
    expect(button).to_have_attribute("data-train", "off")
    student.settled()


def draw(student, pad, segments):
    points = [segment[2:] for segment in segments]
    pad.scroll_into_view_if_needed()
    with student.using(pad):
        if student.by == "keyboard":
            _type(student.page.keyboard, pad, points)
        else:
            box, size = pad.bounding_box(), int(pad.get_attribute("data-size"))
            pixel = box["width"] / size
            places = [
                (box["x"] + (x + 0.5) * pixel, box["y"] + (y + 0.5) * pixel) for x, y in points
            ]
            if student.by == "touch":
                student.swipe(*places)
            else:
                _drag(student.page.mouse, places)
        student.settled()


def _drag(mouse, places):
    mouse.move(*places[0])
    mouse.down()
    for place in places[1:]:
        mouse.move(*place)
    mouse.up()


def _type(keyboard, pad, points):
    pad.focus()
    at = pad.evaluate("pad => ['--x', '--y'].map(axis => +pad.style.getPropertyValue(axis))")
    for number, point in enumerate(points):
        for start, end, keys in zip(at, point, (("Left", "Right"), ("Up", "Down")), strict=True):
            for _ in range(abs(end - start)):
                keyboard.press(f"Arrow{keys[end > start]}")
        keyboard.press("Shift+Space" if number else "Space")
        at = point
