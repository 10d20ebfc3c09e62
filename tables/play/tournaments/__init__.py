"""A tournament's link is a table of its own, the hall, which directs the tables that play."""
