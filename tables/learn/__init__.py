"""Lessons, drills, progress and the strategy page."""
