"""Sentences about the game, shared by the live table, the review and the exports."""
