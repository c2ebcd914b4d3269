"""Samples under scikit-dimension's names, with its distributions but other draws."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import OptionError
from .._simulation import sample, standard_manifolds
from ._base import choose, seed_of


def _generator(random_state: Any) -> np.random.Generator:
    """Unlike a fit, a sample without a seed differs each time."""
    return np.random.default_rng(
        None if random_state is None else seed_of(random_state)
    )


def _placed(
    name: str, n: int, radius: float, center: Any, random_state: Any
) -> NDArray[np.float64]:
    points = radius * sample(name, n, seed_of(_generator(random_state)))
    return points if center is None or len(center) == 0 else points + center


def hyperBall(
    n: int, d: int, radius: float = 1.0, center: Any = None, random_state: Any = None
) -> NDArray[np.float64]:
    """Points in a ball of dimension d."""
    return _placed(f"ball-{d}", n, radius, center, random_state)


def hyperSphere(
    n: int, d: int, random_state: Any = None, radius: float = 1.0, center: Any = None
) -> NDArray[np.float64]:
    """Points on a sphere in d columns, which has dimension d - 1."""
    return _placed(f"sphere-{d - 1}", n, radius, center, random_state)


class BenchmarkManifolds:
    """The field's 24 manifolds."""

    def __init__(self, random_state: Any = None, noise_type: str = "uniform") -> None:
        self.random_state = random_state
        self.noise_type = noise_type
        self._random = _generator(random_state)

    @property
    def truth(self) -> Any:
        """A pandas frame of each manifold's dimension and columns."""
        import pandas as pd

        shapes = {
            m.name: (m.dimension, m.sample(1).shape[1]) for m in standard_manifolds()
        }
        columns = ["Intrinsic Dimension", "Number of variables"]
        return pd.DataFrame.from_dict(shapes, orient="index", columns=columns)

    def generate(
        self,
        name: str = "all",
        n: int = 2500,
        dim: int | None = None,
        d: int | None = None,
        noise: float = 0.0,
    ) -> Any:
        """One manifold's points, or for "all" a dict of them. `dim` and `d` are fixed."""
        manifolds = {each.name: each for each in standard_manifolds()}
        if name == "all":
            return {each: self.generate(each, n, noise=noise) for each in manifolds}
        dimension = choose("name", name, manifolds).dimension
        points = sample(name, n, seed_of(self._random))
        if d not in (None, dimension) or dim not in (None, points.shape[1]):
            raise OptionError(
                f"{name} has d={dimension} and dim={points.shape[1]} in graphdim"
            )
        return points + noise * self._noise(points.shape)

    def _noise(self, shape: tuple[int, ...]) -> NDArray[np.float64]:
        is_uniform = choose(
            "noise_type",
            self.noise_type,
            {"uniform": True, "normal": False, "gaussian": False},
        )
        return (
            self._random.uniform(-0.5, 0.5, shape)
            if is_uniform
            else self._random.normal(size=shape)
        )
