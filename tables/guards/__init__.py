"""What the site accepts from a visitor: limits, parsing, unguessable tokens and refusals."""
