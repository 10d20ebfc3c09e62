"""Casual, Regular and Expert. `choice.choose` is the way to ask one for its move."""
