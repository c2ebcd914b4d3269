"""Fits the default estimator's networks to simulated samples and writes them as a C++ header."""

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

BATCH_SAMPLES, BATCH_CANDIDATES = 160, 4096
STEP = 2.0**-10  # of the stored weights
CLASSIFIER_LAYERS = [
    "context_1",
    "context_2",
    "guess",
    "steer",
    "candidate_1",
    "candidate_2",
    "verdict",
]
NOVELTY_LAYERS = ["encode_1", "encode_2", "decode_1", "decode_2"]
CLIP = 6.0  # standardised inputs are clipped here, in C++ too


@dataclass
class Simulations:
    """Candidates of all samples are rows of one table; `start` says where each sample's begin."""

    truth: NDArray
    noise: NDArray
    number: NDArray
    samples: NDArray
    start: NDArray
    dimensions: NDArray
    candidates: NDArray


def read(paths: list[Path]) -> Simulations:
    """Reads the records of calibrate_default. Drops those whose truth is no candidate."""
    heads, samples, tables = [], [], []
    for path in paths:
        data, at = np.fromfile(path, np.float32), 0
        while at < len(data):
            head = data[at : at + 6].copy()
            first, width, count = (int(x) for x in head[2:5])
            body = data[at + 6 : at + 6 + first + count * (width + 1)]
            at += 6 + len(body)
            table = body[first:].reshape(count, width + 1)
            if not np.isfinite(body).all():
                raise ValueError(
                    f"sample {head[5]:.0f} has a feature that is not finite"
                )
            if head[0] in table[:, 0]:
                heads.append(head)
                samples.append(body[:first].copy())
                tables.append(table.astype(np.float16))
    columns, table = np.array(heads).T, np.concatenate(tables)
    start = np.r_[0, columns[4].astype(int).cumsum()]
    return Simulations(
        columns[0],
        columns[1],
        columns[5],
        np.array(samples),
        start,
        table[:, 0],
        table[:, 1:],
    )


def batches(data: Simulations, order: NDArray) -> Iterator[Batch]:
    """Packs samples into batches of one shape. Padding belongs to a last sample of weight 0."""
    sizes, at = np.diff(data.start), 0
    while at < len(order):
        chosen = order[at : at + BATCH_SAMPLES - 1]
        chosen = chosen[sizes[chosen].cumsum() < BATCH_CANDIDATES]
        at += len(chosen)
        rows = np.concatenate(
            [np.arange(data.start[i], data.start[i + 1]) for i in chosen]
        )
        owner = np.full(BATCH_CANDIDATES, BATCH_SAMPLES - 1)
        owner[: len(rows)] = np.repeat(np.arange(len(chosen)), sizes[chosen])
        rows, padded = (
            np.resize(rows, BATCH_CANDIDATES),
            np.resize(chosen, BATCH_SAMPLES),
        )
        yield {
            "sample": data.samples[padded],
            "truth": data.truth[padded],
            "noise": data.noise[padded],
            "weight": np.arange(BATCH_SAMPLES) < len(chosen),
            "owner": owner,
            "dimension": data.dimensions[rows].astype(np.float32),
            "candidate": data.candidates[rows],
        }


def new_network(seed: int, shapes: dict[str, tuple[int, int]]) -> Network:
    random = np.random.default_rng(seed)
    return {
        name: (
            jnp.array(random.normal(0, (0.1 if b < 4 else 1) * a**-0.5, (a, b))),
            jnp.zeros(b),
        )
        for name, (a, b) in shapes.items()
    }


def apply(layer: Layer, x: Array) -> Array:
    return x @ layer[0] + layer[1]


def activate(x: Array) -> Array:
    """A smooth rectifier that needs no exponential."""
    return (x + jnp.sqrt(x * x + 0.25)) / 2 - 0.25


def forward(
    net: Network, sample: Array, candidate: Array, batch: Batch
) -> tuple[Array, ...]:
    """Mirrors estimators/default/network.hpp. Returns each candidate's outputs, and the guess."""
    context = activate(
        apply(net["context_2"], activate(apply(net["context_1"], sample)))
    )
    guess = apply(net["guess"], context)
    center, log_width = guess[:, 0] + 2, guess[:, 1] - 1.5
    owner = batch["owner"]
    z = (jnp.log(batch["dimension"]) - center[owner]) * jnp.exp(-log_width)[owner]
    distance = jnp.log1p(z * z / 4)
    position = jnp.stack([z / jnp.sqrt(z * z + 4), distance / 2], 1)
    hidden = apply(net["candidate_1"], jnp.concatenate([candidate, position], 1))
    hidden = activate(hidden + apply(net["steer"], context)[owner])
    out = apply(net["verdict"], activate(apply(net["candidate_2"], hidden)))
    return 3 * out[:, 0] - 1.5 * distance, out[:, 1], out[:, 2], center, log_width


def posterior(score: Array, owner: NDArray) -> Array:
    """Log probabilities."""
    score = (
        score
        - jax.lax.stop_gradient(jax.ops.segment_max(score, owner, BATCH_SAMPLES))[owner]
    )
    return score - jnp.log(
        jax.ops.segment_sum(jnp.exp(score), owner, BATCH_SAMPLES)[owner]
    )


class Scaler:
    """Standardises features."""

    def __init__(self, values: NDArray) -> None:
        some = values[:: 1 + len(values) // 200_000].astype(np.float32)
        mean, gain = some.mean(0), 1 / np.maximum(some.std(0), 0.05)
        self.mean, self.gain = (np.rint(x / STEP) * STEP for x in (mean, gain))

    def __call__(self, values: NDArray) -> Array:
        return jnp.clip(
            (values.astype(jnp.float32) - self.mean) * self.gain, -CLIP, CLIP
        )


def loss(net: Network, batch: Batch, scalers: tuple[Scaler, Scaler]) -> Array:
    inputs = scalers[0](batch["sample"]), scalers[1](batch["candidate"])
    score, noisy, level, center, log_width = forward(net, *inputs, batch)
    owner, weight = batch["owner"], batch["weight"]
    right = (batch["dimension"] == batch["truth"][owner]) * weight[owner]
    noise = batch["noise"][owner]
    is_noisy = ~jnp.isnan(noise)
    miss = level - jnp.clip(jnp.nan_to_num(noise), -5, 2)
    about_noise = optax.sigmoid_binary_cross_entropy(noisy, is_noisy)
    about_noise += is_noisy * jnp.sqrt(miss**2 + 0.001)
    z = (jnp.log(batch["truth"]) - center) * jnp.exp(-log_width)
    about_guess = 2.5 * jnp.log1p(z * z / 4) + jnp.logaddexp(log_width, -3.0)
    total = (right * (0.2 * about_noise - posterior(score, owner))).sum()
    return (total + 0.3 * (weight * about_guess).sum()) / BATCH_SAMPLES


def minimize(
    objective: Callable[[Network, Any], Array],
    net: Network,
    draws: Iterator[Any],
    steps: int,
) -> Network:
    schedule = optax.cosine_onecycle_schedule(steps, 4e-3, 0.1, 10, 30)
    optimizer = optax.chain(
        optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=0.1)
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


def fit_classifier(
    data: Simulations,
    train: NDArray,
    scalers: tuple[Scaler, Scaler],
    seed: int,
    epochs: int,
) -> Network:
    shapes = {
        "context_1": (data.samples.shape[1], 96),
        "context_2": (96, 64),
        "guess": (64, 2),
        "steer": (64, 64),
        "candidate_1": (data.candidates.shape[1] + 2, 64),
        "candidate_2": (64, 48),
        "verdict": (48, 3),
    }
    random = np.random.default_rng(seed)
    return minimize(
        lambda net, batch: loss(net, batch, scalers),
        new_network(seed, shapes),
        (b for _ in range(epochs) for b in batches(data, random.permutation(train))),
        epochs * sum(1 for _ in batches(data, train)),
    )


def reconstruction_error(net: Network, sample: Array) -> Array:
    code = apply(net["encode_2"], activate(apply(net["encode_1"], sample)))
    rebuilt = apply(net["decode_2"], activate(apply(net["decode_1"], code)))
    return ((rebuilt - sample) ** 2).mean(1)


def fit_novelty(samples: Array, seed: int) -> Network:
    """An autoencoder: it rebuilds badly what it has not seen."""
    width = samples.shape[1]
    shapes = {
        "encode_1": (width, 48),
        "encode_2": (48, 20),
        "decode_1": (20, 48),
        "decode_2": (48, width),
    }
    random, steps = np.random.default_rng(seed), 8000
    draws = (samples[random.integers(len(samples), size=256)] for _ in range(steps))
    return minimize(
        lambda net, batch: reconstruction_error(net, batch).mean(),
        new_network(seed, shapes),
        draws,
        steps,
    )


def log_posteriors(
    nets: list[Network],
    data: Simulations,
    which: NDArray,
    scalers: tuple[Scaler, Scaler],
) -> NDArray:
    """For each network, the log probabilities of the candidates of these samples, in order."""

    @jax.jit
    def of_batch(batch: Batch) -> Array:
        inputs = scalers[0](batch["sample"]), scalers[1](batch["candidate"])
        return jnp.stack(
            [posterior(forward(n, *inputs, batch)[0], batch["owner"]) for n in nets]
        )

    parts = [
        np.array(of_batch(b))[:, b["weight"][b["owner"]]] for b in batches(data, which)
    ]
    return np.concatenate(parts, axis=1)


def as_cpp(name: str, values: NDArray) -> str:
    words = ",".join(str(x) for x in np.rint(values / STEP).astype(int))
    body = textwrap.fill(words.replace(",", ", "), 124).replace(", ", ",")
    return f"inline constexpr std::int16_t {name}[] = {{\n{body}}};\n"


def write_header(
    path: Path,
    nets: list[Network],
    novelty: Network,
    limit: float,
    scalers: tuple[Scaler, Scaler],
) -> None:
    """Each layer is its number of inputs and of outputs, its weights by output, and its biases."""

    def flatten(net: Network, names: list[str]) -> NDArray:
        layers = [net[name] for name in names]
        return np.concatenate(
            [np.r_[np.array(w.shape) * STEP, w.T.ravel(), b] for w, b in layers]
        )

    scaling = [
        np.r_[len(s.mean) * STEP, np.c_[s.mean, s.gain].ravel()] for s in scalers
    ]
    path.write_text(
        "#pragma once\n\n// Generated by tools/calibrate/default/fit.py. Do not edit.\n"
        "// clang-format off\n\n#include <cstdint>\n\n"
        "namespace graphdim::detail::joint::tables {\n\n"
        f"inline constexpr float step = {STEP}F;\n"
        f"inline constexpr int networks = {len(nets)};\n"
        f"inline constexpr double novelty_limit = {limit:.4f};\n"
        + as_cpp("scaling", np.concatenate(scaling))
        + as_cpp("novelty", flatten(novelty, NOVELTY_LAYERS))
        + as_cpp(
            "classifiers", np.concatenate([flatten(n, CLASSIFIER_LAYERS) for n in nets])
        )
        + "\n}  // namespace graphdim::detail::joint::tables\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path)
    parser.add_argument("simulations", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--networks", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=20)
    arguments = parser.parse_args()

    data = read(arguments.simulations)
    scalers = Scaler(data.samples), Scaler(data.candidates)
    everything = np.arange(len(data.truth))
    train, held_out = everything[everything % 25 > 0], everything[::25]
    nets = [
        fit_classifier(data, train, scalers, arguments.seed + i, arguments.epochs)
        for i in range(arguments.networks)
    ]
    novelty = fit_novelty(np.array(scalers[0](data.samples[train])), arguments.seed)
    errors = reconstruction_error(novelty, scalers[0](data.samples[held_out]))
    write_header(
        arguments.header, nets, novelty, float(np.quantile(errors, 0.99)), scalers
    )

    chances = np.exp(log_posteriors(nets, data, held_out, scalers)).mean(0)
    right = [
        data.dimensions[data.start[i] : data.start[i + 1]] == data.truth[i]
        for i in held_out
    ]
    log_loss = -np.log(chances[np.concatenate(right)]).mean()
    print(f"{len(train)} samples; log loss {log_loss:.3f} on {len(held_out)} others")


if __name__ == "__main__":
    main()
