"""Build HTML and SVG, escaping all text that goes into them."""


class Html(str):
    """Mark-up that is safe to insert as it is."""


def escape(text: object) -> str:
    if isinstance(text, Html):
        return text
    return (
        str(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace('"', "&quot;")
    )


def unescape(written: str) -> str:
    """The text that `escape` was given."""
    for entity, character in (("&quot;", '"'), ("&gt;", ">"), ("&lt;", "<"), ("&amp;", "&")):
        written = written.replace(entity, character)
    return written


def join(*children: object) -> Html:
    """Children in order. Plain strings are escaped, and None is left out."""
    return Html("".join([escape(child) for child in children if child is not None]))


def tag(element: str, /, *children: object, **attributes: object) -> Html:
    """One element. `class_` becomes `class`, `data_key` becomes `data-key`; None is left out."""
    written = "".join(
        [
            f' {name.rstrip("_").replace("_", "-")}="{escape(value)}"'
            for name, value in attributes.items()
            if value is not None
        ]
    )
    return Html(f"<{element}{written}>{join(*children)}</{element}>")
