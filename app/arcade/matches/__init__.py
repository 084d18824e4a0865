"""A match kept in step with the store: its seats, its offers and its referee."""
