"""PyTorch's AdaGrad, on weights that NumPy holds."""

import torch

from .arcs import Floats, Integers


class Optimiser:
    """Changes `weights` in place."""

    def __init__(self, weights: Floats, learning_rate: float) -> None:
        self._weights = torch.from_numpy(weights)
        self._adagrad = torch.optim.Adagrad(
            [self._weights], learning_rate, initial_accumulator_value=0.1
        )

    def step(self, rows: Integers, gradient: Floats) -> None:
        """Take a step against a gradient that is zero outside `rows`, which are in order."""
        indices, values = torch.from_numpy(rows[None]), torch.from_numpy(gradient)
        # PyTorch warns unless it is told whether to check.
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            self._weights.grad = torch.sparse_coo_tensor(
                indices, values, self._weights.shape, is_coalesced=True
            )
            self._adagrad.step()
