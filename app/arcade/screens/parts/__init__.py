"""Parts of a page that several screens use: lists, a match's board, and its result."""
