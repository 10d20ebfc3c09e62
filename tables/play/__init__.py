"""Everything that changes a table: commands in, and the room with its events out."""
