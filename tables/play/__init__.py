"""Everything that changes a table. `transaction` is the only way in."""
