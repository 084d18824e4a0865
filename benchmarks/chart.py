"""A bar chart as SVG."""

from collections.abc import Mapping

WIDTH, LABELS, BAR, ROW = 640, 90, 470, 20


def bar_chart(groups: Mapping[str, Mapping[str, float]]) -> str:
    """Each group has its own scale, and its first bar stands out."""
    parts, y = [], 4
    for title, values in groups.items():
        parts.append(f'<text x="10" y="{y + 18}" font-weight="bold">{title}</text>')
        y += ROW + 6
        for index, (name, value) in enumerate(values.items()):
            length, colour = (
                round(BAR * value / max(values.values())),
                "#999" if index else "#e84610",
            )
            parts += [
                f'<text x="10" y="{y + 12}">{name}</text>',
                f'<rect x="{LABELS}" y="{y}" width="{length}" height="15" fill="{colour}"/>',
                f'<text x="{LABELS + length + 6}" y="{y + 12}">{float(f"{value:.3g}"):g}</text>',
            ]
            y += ROW
        y += 6
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" '
        'font-family="Arial, sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
