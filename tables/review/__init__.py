"""Finished hands and matches: history, the replayer, statistics, exports and the coach."""
