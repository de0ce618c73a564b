"""An autoencoder for each partition's word-topic vectors, trained by Adam on the squared error.

The encoder is linear, so that a document's code is the sum of its words' codes and no table of them is
needed. The decoder is the encoder's transpose, which keeps angles, plus a tanh layer.
"""

from collections.abc import Sequence

import numpy as np

from wikivec.vectors.averaging.projection import Projection
from wikivec.vectors.averaging.reducers.pca import principal_axes
from wikivec.vectors.numeric.arrays import Matrix

HIDDEN = 64
STEPS = 200
BATCH = 128
RATE = 1e-3


def loss_and_gradients(layers: Sequence[np.ndarray], batch: np.ndarray) -> tuple[float, list[np.ndarray]]:
    """Half the squared error of a batch, and its gradient by each layer."""
    encoder, inner, bias, outer = layers
    codes = batch @ encoder
    hidden = np.tanh(codes @ inner + bias)
    error = codes @ encoder.T + hidden @ outer - batch
    by_hidden = (error @ outer.T) * (1 - hidden**2)
    by_codes = error @ encoder + by_hidden @ inner.T
    gradients = [
        batch.T @ by_codes + error.T @ codes,
        codes.T @ by_hidden,
        by_hidden.sum(0),
        hidden.T @ error,
    ]
    return 0.5 * float(np.vdot(error, error)), gradients


def train(sample: Matrix, axes: Matrix, rng: np.random.Generator) -> Matrix:
    """The encoder, starting from the best linear one. The decoder serves only to train it."""
    width, size = axes.shape
    inner = rng.standard_normal((size, HIDDEN), np.float32)
    layers = [axes.copy(), inner, np.zeros(HIDDEN, np.float32), np.zeros((HIDDEN, width), np.float32)]
    if size == 0 or not sample.any():
        return axes
    sample = sample * (len(sample) ** 0.5 / np.linalg.norm(sample))
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(1, STEPS + 1):
        _, gradients = loss_and_gradients(layers, sample[rng.integers(len(sample), size=BATCH)])
        rate = RATE * (1 - step / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for layer, gradient, mean, square in zip(layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
    return layers[0]


def fit(samples: Sequence[Matrix], dim: int, rng: np.random.Generator) -> Projection:
    starts = principal_axes(samples, dim)
    return Projection.side_by_side([train(*pair, rng) for pair in zip(samples, starts, strict=True)])
