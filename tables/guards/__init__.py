"""What the site accepts from a visitor: its limits, its parsing and its refusals."""
