"""The rules again, for thousands of hands at once. Training and the coach's play-outs run on it."""
