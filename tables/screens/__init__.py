"""From views of a table to HTML fragments. Nothing here sees a room, a model or a hand's state."""
