"""The arcade's only input() and print(): the menu, the form and the play loop."""
