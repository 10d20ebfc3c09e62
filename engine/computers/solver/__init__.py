"""Solving the heads-up game, and measuring the result. Only this package needs numba."""
