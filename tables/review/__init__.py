"""Finished hands and games: history, the replayer, statistics, exports and the coach."""
