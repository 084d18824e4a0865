"""What is hosted: finding it, its settings, its Python and its environment."""
