"""The body of a page that has only words."""

from collections.abc import Callable, Sequence

from ...draw.spans import Line, paragraphs
from ...draw.viewport import Viewport


def text_body(texts: Sequence[str], viewport: Viewport) -> Callable[[int], list[Line]]:
    """A blank line, and then each text wrapped to fit. An empty text is another blank line."""
    lines = paragraphs(["", *texts], viewport.prose_width)
    return lambda rows: lines
