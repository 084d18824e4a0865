import random

GREETING = "hello from a sibling"
dice = random.Random()
loaded_dice = random.Random(42)
