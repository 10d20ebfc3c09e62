"""SOAP (Vyas and others, arXiv 2409.11321): Adam, along the axes of a matrix's own gradients.

Most features here rise and fall together, and plain Adam is slow to tell them apart.
"""

import numpy as np

from engine.computers.maths.deck import Array

_MOMENTUM, _MEMORY = 0.6, 0.99
_STEPS_BETWEEN_AXES = 40
_STEEP = 5


class Optimiser:
    def __init__(self, weights: Array) -> None:
        self.weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in weights.shape]

    def climb(self, gradient: Array, rate: float) -> None:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if self._steps % _STEPS_BETWEEN_AXES == 0:
            self._turn_axes()
        self._steps += 1
        rows, columns = self._axes
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _MEMORY) * ((rows.T @ gradient @ columns) ** 2 - self._square)
        size = np.sqrt(self._square / (1 - _MEMORY**self._steps))
        step = rows.T @ self._mean @ columns / (size + 1e-3 * size.mean() + 1e-20)
        # The few steepest axes move every output at once, and a full step along them overshoots.
        step /= 1 + size / (_STEEP * size.mean() + 1e-20)
        self.weights += rate * (rows @ step @ columns.T)

    def _turn_axes(self) -> None:
        axes = [np.linalg.eigh(spread.astype(float))[1].astype("f") for spread in self._spreads]
        rows, columns = ((new.T @ old) ** 2 for new, old in zip(axes, self._axes, strict=True))
        self._square, self._axes = rows @ self._square @ columns.T, axes
