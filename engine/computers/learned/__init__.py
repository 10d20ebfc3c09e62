"""Expert's learned strategy: what it sees, what it may do, and the networks between the two."""
