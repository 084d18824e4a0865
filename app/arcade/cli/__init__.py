"""Starting the arcade: its arguments, its main, and the rehearsal for a warm start."""
