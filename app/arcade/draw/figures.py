"""Things in a terminal: one character in a small cell, and half blocks in a large one."""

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
"""Filled, then hollow."""

# Each line of text is two rows of dots. A figure comes in one size or more, smallest first.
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
# A cell of five by two is too small for dots.
QUARTERED = {
    "disc": ["▗▟█▙▖", "▝▜█▛▘"],
    "man": ["▗▟█▙▖", "▝▜█▛▘"],
    "crowned man": ["▐▄█▄▌", "▝▜█▛▘"],
    "ring": ["▗▞▀▚▖", "▝▚▄▞▘"],
    "hole": [" ▄▄▄ ", " ▀▀▀ "],
}
HOLE = Thing("disc", "black")
"""An empty place in a rack."""
HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def glyph_of(thing: Thing, has_outlines: bool = False) -> str:
    """Pieces are filled, unless the text may be read without its colours."""
    filled, hollow = GLYPHS.get(thing.kind, ("", ""))
    if thing.colour == "yellow":  # Red and yellow are too alike for some eyes.
        return filled and "◉"
    return hollow if has_outlines and thing.colour == "white" else filled


def figure(thing: Thing, text: str, columns: int, rows: int) -> list[str]:
    """The lines of a cell of this size, if the thing has a figure that fits it."""
    name = text.lower() if thing.kind == "letter" else thing.kind
    if thing.kind == "disc" and thing.colour == "yellow":
        name = "ring"
    if (columns, rows) == (5, 2):
        return QUARTERED.get("hole" if thing is HOLE else name, [])
    for size in DOTS.get(name, ()):
        dots = size.split()
        if (len(dots[0]), len(dots)) == (columns, 2 * rows):
            pairs = (
                zip(upper, lower, strict=True)
                for upper, lower in zip(dots[::2], dots[1::2], strict=True)
            )
            return ["".join(HALF_BLOCKS[up + down] for up, down in line) for line in pairs]
    return []
