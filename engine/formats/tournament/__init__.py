"""A tournament: who sits where, at what stakes, and in what order they go out."""
