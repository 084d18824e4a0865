"""The games for one: a hunt for one-cell ships with few shots."""
