"""From a room to HTML. Templates get small values built from views, never the engine's state."""
