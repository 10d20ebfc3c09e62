"""The computer players, the solver and the coach. They are given views, never the state."""
