"""Ace-to-five lowball, as pure functions: no Django, clock, I/O or randomness of its own."""
