"""Fuzzers for what Parlour parses itself. They are run by hand, and pytest leaves them alone."""
