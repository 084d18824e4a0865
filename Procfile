web: python -m app serve
