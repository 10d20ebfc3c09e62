"""Backups that need no client program, and that move between SQLite and PostgreSQL."""
