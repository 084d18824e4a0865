"""Pieces in a terminal: one character in a small cell, and a figure of blocks in a large one."""

from ...engine.picture import Thing

# U+FE0E keeps phones from drawing the black pawn as an emoji.
GLYPHS = {
    "king": ("♚", "♔"),
    "queen": ("♛", "♕"),
    "rook": ("♜", "♖"),
    "bishop": ("♝", "♗"),
    "knight": ("♞", "♘"),
    "pawn": ("♟\ufe0e", "♙"),
    "man": ("●", "○"),
    "crowned man": ("♚", "♔"),
    "disc": ("●", "○"),
}
"""For each kind of piece, a filled character and a hollow one."""

# A figure is rows of dots, from the top, with a space between rows. "#" is a dot that is painted.
# Each figure comes in one size or more.
DISCS = (
    "....... ..###.. .#####. .#####. ..###.. .......",
    "......... ...###... ..#####.. .#######. .#######. ..#####.. ...###... .........",
)
RINGS = (
    "....... ..###.. .##.##. .##.##. ..###.. .......",
    "......... ...###... ..#####.. .###.###. .###.###. ..#####.. ...###... .........",
)
DOTS = {
    "man": DISCS,
    "disc": DISCS,
    "ring": RINGS,
    "crowned man": (
        "....... .#.#.#. .#####. .#####. ..###.. .......",
        "......... .#..#..#. .##.#.##. .#######. .#######. ..#####.. ..#####.. .........",
    ),
    "king": ("....#.... ...###... ....#.... .##.#.##. .#######. ..#####.. ..#####.. .........",),
    "queen": ("......... .#..#..#. .#.###.#. ..#####.. ...###... ...###... ..#####.. .........",),
    "rook": ("......... ..#.#.#.. ..#####.. ...###... ...###... ...###... ..#####.. .........",),
    "bishop": ("....#.... ...##.... ..##.##.. ..#####.. ...###... ....#.... ..#####.. .........",),
    "knight": ("....#.... ...###... ..#.###.. .######.. .#..###.. ...####.. ..#####.. .........",),
    "pawn": ("......... ......... ....#.... ...###... ....#.... ...###... ..#####.. .........",),
    "x": (
        "....... .#...#. ..#.#.. ...#... ..#.#.. .#...#.",
        "........... ........... ..##...##.. ...##.##... ....###.... "
        "....###.... ...##.##... ..##...##.. ........... ...........",
    ),
    "y": (
        "....... .#...#. ..#.#.. ...#... ...#... ...#...",
        "........... ........... ..##...##.. ...##.##... ....###.... "
        ".....#..... .....#..... .....#..... ........... ...........",
    ),
}
# A cell of this size is too small for dots, so its figures are made of quarter blocks.
SMALL_CELL = (5, 2)
SMALL_FIGURES = {
    "disc": ["▗▟█▙▖", "▝▜█▛▘"],
    "man": ["▗▟█▙▖", "▝▜█▛▘"],
    "crowned man": ["▐▄█▄▌", "▝▜█▛▘"],
    "ring": ["▗▞▀▚▖", "▝▚▄▞▘"],
    "hole": [" ▄▄▄ ", " ▀▀▀ "],
}
HOLE = Thing("disc", "black")
"""An empty place in Connect Four's rack."""
HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
"""The character for two dots, one above the other."""


def glyph_of(thing: Thing, has_outlines: bool = False) -> str:
    """One character for a piece, if it has one. With outlines, white differs without colour."""
    if thing.kind not in GLYPHS:
        return ""
    if thing.colour == "yellow":  # Red and yellow are too alike for some eyes.
        return "◉"
    filled, hollow = GLYPHS[thing.kind]
    return hollow if has_outlines and thing.colour == "white" else filled


def figure(thing: Thing, text: str, columns: int, rows: int) -> list[str]:
    """The lines of a cell of this size, if the thing has a figure that fits it."""
    name = text.lower() if thing.kind == "letter" else thing.kind
    if thing.kind == "disc" and thing.colour == "yellow":
        name = "ring"
    if (columns, rows) == SMALL_CELL:
        return SMALL_FIGURES.get("hole" if thing is HOLE else name, [])
    for size in DOTS.get(name, ()):
        dots = size.split()
        if len(dots[0]) == columns and len(dots) == 2 * rows:
            return [_half_blocks(dots[2 * row], dots[2 * row + 1]) for row in range(rows)]
    return []


def _half_blocks(upper: str, lower: str) -> str:
    """Two rows of dots as one line of text."""
    return "".join(HALF_BLOCKS[up + down] for up, down in zip(upper, lower, strict=True))
