"""The parts of the default method's networks, as estimators/default/layers.hpp has them."""

import argparse
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from numpy.typing import NDArray

Layer = tuple[Array, Array]
Network = dict[str, Layer]
Batch = dict[str, NDArray]

STEP = 2.0**-10  # of the stored weights
MOST_DEVIATIONS = 6.0


def new_network(seed: int, shapes: dict[str, tuple[int, int]]) -> Network:
    """Layers of few outputs are the last ones, and start near 0."""
    random = np.random.default_rng(seed)
    return {
        name: (
            jnp.array(random.normal(0, (0.1 if b <= 4 else 1) * a**-0.5, (a, b))),
            jnp.zeros(b),
        )
        for name, (a, b) in shapes.items()
    }


def apply(layer: Layer, x: Array) -> Array:
    return x @ layer[0] + layer[1]


def activate(x: Array) -> Array:
    """A smooth rectifier that needs no exponential."""
    return (x + jnp.sqrt(x * x + 0.25)) / 2 - 0.25


def log_softmax(score: Array, group: NDArray, groups: int) -> Array:
    """Log probabilities within each group."""
    score -= jax.lax.stop_gradient(jax.ops.segment_max(score, group, groups))[group]
    return score - jnp.log(jax.ops.segment_sum(jnp.exp(score), group, groups)[group])


@dataclass
class FirstGuess:
    """A Student t about the log dimension, for each row of a guess layer's outputs."""

    outputs: Array

    def widths_away(self, dimension: NDArray) -> Array:
        center, log_width = self.outputs[:, 0] + 2, self.outputs[:, 1] - 1.5
        return (jnp.log(dimension) - center) * jnp.exp(-log_width)

    def distance(self, dimension: NDArray) -> Array:
        return jnp.log1p(self.widths_away(dimension) ** 2 / 4) / 2

    def place(self, dimension: NDArray, candidates: Array) -> Array:
        z = self.widths_away(dimension)
        return jnp.c_[candidates, z / jnp.sqrt(z * z + 4), self.distance(dimension)]

    def score(self, dimension: NDArray, output: Array) -> Array:
        return 3 * (output - self.distance(dimension))

    def loss(self, truth: NDArray) -> Array:
        """The width has a floor, since the truth is a whole number."""
        return 5 * self.distance(truth) + jnp.logaddexp(self.outputs[:, 1] - 1.5, -3.0)


@dataclass
class Scaling:
    means: NDArray
    gains: NDArray

    @staticmethod
    def of(values: NDArray) -> "Scaling":
        some = values[:: 1 + len(values) // 200_000].astype(np.float32)
        gains = 1 / np.maximum(some.std(0), 0.05)
        return Scaling(*(np.rint(x / STEP) * STEP for x in (some.mean(0), gains)))

    def __call__(self, values: NDArray) -> Array:
        deviations = (values.astype(jnp.float32) - self.means) * self.gains
        return jnp.clip(deviations, -MOST_DEVIATIONS, MOST_DEVIATIONS)


Scalings = tuple[Scaling, Scaling]  # of the samples' features and of the candidates'


def minimize(
    objective: Callable[[Network, Any], Array],
    net: Network,
    draws: Iterator[Any],
    steps: int,
    decay: float = 0.1,
) -> Network:
    schedule = optax.cosine_onecycle_schedule(steps, 4e-3, 0.1, 10, 30)
    optimizer = optax.chain(
        optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=decay)
    )

    @jax.jit
    def step(
        net: Network, state: optax.OptState, batch: Any
    ) -> tuple[Network, optax.OptState]:
        updates, state = optimizer.update(jax.grad(objective)(net, batch), state, net)
        return optax.apply_updates(net, updates), state

    state = optimizer.init(net)
    for batch in draws:
        net, state = step(net, state, batch)
    return net


def minimize_in_epochs(
    objective: Callable[[Network, Any], Array],
    net: Network,
    epoch: Callable[[], Iterator[Any]],
    epochs: int,
    decay: float = 0.1,
) -> Network:
    """Each call of `epoch` gives the batches of one pass over the samples."""
    steps = epochs * sum(1 for _ in epoch())
    draws = (batch for _ in range(epochs) for batch in epoch())
    return minimize(objective, net, draws, steps, decay)


def layers_table(nets: list[Network], names: list[str]) -> NDArray:
    """Each layer is its number of inputs and of outputs, its weights by output, and its biases."""
    layers = [net[name] for net in nets for name in names]
    return np.concatenate(
        [np.r_[w.shape, w.T.ravel() / STEP, b / STEP] for w, b in layers]
    )


def scalings_table(scalings: Scalings) -> NDArray:
    return np.concatenate(
        [np.r_[len(s.means), np.c_[s.means, s.gains].ravel() / STEP] for s in scalings]
    )


def write_tables(path: Path, tables: dict[str, NDArray], constants: str = "") -> None:
    """Writes a header whose namespace is the file's name."""
    space = f"graphdim::detail::joint::{path.stem}"
    arrays = ""
    for name, values in tables.items():
        words = " ".join(f"{x}," for x in np.rint(values).astype(int))[:-1]
        body = textwrap.fill(words, 124).replace(" ", "")
        arrays += f"inline constexpr std::int16_t {name}[] = {{\n{body}}};\n"
    path.write_text(
        "#pragma once\n\n// Generated by tools/calibrate/default/run. Do not edit.\n"
        "// clang-format off\n\n#include <cstdint>\n\n"
        f"namespace {space} {{\n\n{constants}{arrays}\n}}  // namespace {space}\n"
    )


def parse_arguments(description: str | None, epochs: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("header", type=Path)
    parser.add_argument("simulations", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--networks", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=epochs)
    return parser.parse_args()
