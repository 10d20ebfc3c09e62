"""How Expert's networks are learned. A server never runs this."""
