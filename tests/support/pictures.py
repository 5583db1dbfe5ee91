"""Compares a saved picture with a screenshot of its figure."""

from base64 import b64encode

# The margin that a saved picture has around its figure.
MARGIN = 12

# Both are blurred, so that the smoothing of edges and half a pixel's shift count for little.
DIFFERENCE = """async ([screenshot, saved]) => {
    const images = await Promise.all([screenshot, saved].map(async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return image;
    }));
    const { width, height } = images[0];
    const [one, other] = images.map((image) => {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const pen = canvas.getContext("2d", { willReadFrequently: true });
        const scale = Math.round(image.width / width);
        pen.imageSmoothingQuality = "high";
        pen.filter = "blur(2px)";
        pen.drawImage(image, 0, 0, image.width / scale, image.height / scale);
        return pen.getImageData(8, 8, width - 16, height - 16).data;
    });
    let [most, sum] = [0, 0];
    one.forEach((level, at) => {
        const apart = Math.abs(level - other[at]);
        [most, sum] = [Math.max(most, apart), sum + apart];
    });
    return { most, mean: sum / one.length };
}"""


def screenshot(figure):
    """With the same margin as a saved picture. The figure is first put on whole pixels."""
    box = figure.evaluate("""figure => {
        figure.scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y } = figure.getBoundingClientRect();
        Object.assign(figure.style, { position: "relative", left: `${Math.round(x) - x}px` });
        figure.style.top = `${Math.round(y) - y}px`;
        const { offsetWidth: width, offsetHeight: height } = figure;
        return { x: Math.round(x), y: Math.round(y), width, height };
    }""")
    corner = {side: box[side] - MARGIN for side in "xy"}
    size = {side: box[side] + 2 * MARGIN for side in ("width", "height")}
    return figure.page.screenshot(clip=corner | size)


def saved_by(button):
    """The address of the file that a button saves. A browser refuses many downloads in a row."""
    return button.evaluate("""button => new Promise((done) => {
        HTMLAnchorElement.prototype.click = function () { done(this.href) };
        button.click();
    })""")


def difference(page, one, other):
    """How far apart two pictures are, from 0 to 255: `most` at any place, and `mean`.

    Each is a PNG's bytes, or an address.
    """
    addresses = [
        each if isinstance(each, str) else f"data:image/png;base64,{b64encode(each).decode()}"
        for each in (one, other)
    ]
    return page.evaluate(DIFFERENCE, addresses)
