"""The arcade's screens. CONTRIBUTING.md shows how to add one."""
