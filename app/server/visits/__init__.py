"""A tab's life: admission, parking, presence, and the store's calls."""
