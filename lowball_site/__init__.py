"""The Django project and the `lowball` command."""
