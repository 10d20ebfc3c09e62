"""Tables in the database, and everything that people do at them."""
