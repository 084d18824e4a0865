"""Makes input that is nearly right, which gets further into a parser than noise does."""

from app.arcade.contract.answers import ODDITIES, SIGNS

PIECES = (*ODDITIES, *SIGNS, *"()/:;!?#*\\'\"\t\u2013\u265e\u0301\ufb01\ufdfa\u00df", "\ud800")
VALUES = (
    *(None, True, False, 0, 1, -1, 2, 99, 0.5, 10**4, 10**9, -(10**9), 10**30, 10**400, 1e308),
    *(float("nan"), float("inf"), "", "0", "x" * 3000, "__proto__", "constructor", "<b>x</b>"),
    *([], [[]], [None], [""], [0] * 300, {}, {"": {}}),
)


def garbled(text, chance, others=()):
    """`others` are sound inputs to splice in."""
    for _ in range(chance.choice((0, 1, 1, 1, 2, 4))):
        start = chance.randint(0, len(text))
        end = min(start + chance.choice((0, 0, 1, 1, 3, 50)), len(text))
        other = chance.choice(others or PIECES)
        piece = chance.choice((chance.choice(PIECES), "", other, f" {other}", text[start:] * 2))
        text = text[:start] + piece + text[end:]
    return text.swapcase() if chance.random() < 0.1 else text


def warped(data, chance):
    """A copy of JSON data in which one part is changed, doubled or missing."""
    if isinstance(data, dict | list) and data and chance.random() < 0.9:
        copy = data.copy()
        key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if chance.random() < 0.1:
            del copy[key]
        else:
            copy[key] = warped(data[key], chance)
        return copy
    if chance.random() < 0.5:
        if isinstance(data, str):
            return garbled(data, chance)
        if isinstance(data, list):
            return data * 2
        if isinstance(data, int):
            return data + chance.choice((-1, 1, 7, 1000, 10**9))
    return chance.choice(VALUES)
