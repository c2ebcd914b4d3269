"""Fits the reader's networks to simulated samples and writes them as a C++ header."""

from collections.abc import Iterator

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from layers import (
    Batch,
    FirstGuess,
    Network,
    Scaling,
    Scalings,
    activate,
    apply,
    layers_table,
    log_softmax,
    minimize,
    minimize_in_epochs,
    new_network,
    parse_arguments,
    scalings_table,
    write_tables,
)
from numpy.typing import NDArray
from records import View, batch_members, padded, read_views

SAMPLES, CANDIDATES = 160, 4096  # in a batch
LAYERS = [
    "context_1",
    "context_2",
    "guess",
    "steer",
    "candidate_1",
    "candidate_2",
    "output",
]
NOVELTY_LAYERS = ["encode_1", "encode_2", "decode_1", "decode_2"]


def batches(views: list[View], order: NDArray) -> Iterator[Batch]:
    """The padding belongs to a last sample of weight 0."""
    sizes = np.array([(1, len(view.dimensions)) for view in views])
    for members in batch_members(sizes, [SAMPLES, CANDIDATES], order):
        chosen = [views[i] for i in members]
        owner = np.repeat(np.arange(len(chosen)), sizes[members, 1])
        yield {
            "sample": padded([v.features[None] for v in chosen], SAMPLES),
            "truth": padded([np.array([v.truth for v in chosen])], SAMPLES, 1),
            "noise": padded([np.array([v.noise for v in chosen])], SAMPLES),
            "weight": np.arange(SAMPLES) < len(chosen),
            "owner": padded([owner], CANDIDATES, SAMPLES - 1),
            "dimension": padded([v.dimensions for v in chosen], CANDIDATES, 1),
            "candidate": padded([v.candidates for v in chosen], CANDIDATES),
        }


def forward(
    net: Network, scalings: Scalings, batch: Batch
) -> tuple[Array, Array, Array]:
    """Each candidate's log probability and outputs on the noise, and each sample's guess."""
    owner, dimension = batch["owner"], batch["dimension"]
    context = activate(apply(net["context_1"], scalings[0](batch["sample"])))
    context = activate(apply(net["context_2"], context))
    guesses = apply(net["guess"], context)
    guess = FirstGuess(guesses[owner])
    hidden = apply(
        net["candidate_1"], guess.place(dimension, scalings[1](batch["candidate"]))
    )
    hidden = activate(hidden + apply(net["steer"], context)[owner])
    out = apply(net["output"], activate(apply(net["candidate_2"], hidden)))
    return (
        log_softmax(guess.score(dimension, out[:, 0]), owner, SAMPLES),
        out[:, 1:],
        guesses,
    )


def is_truth(batch: Batch) -> NDArray:
    owner = batch["owner"]
    return (batch["dimension"] == batch["truth"][owner]) & batch["weight"][owner]


def loss(net: Network, scalings: Scalings, batch: Batch) -> Array:
    log_chance, on_noise, guesses = forward(net, scalings, batch)
    noise = batch["noise"][batch["owner"]]
    is_noisy = ~jnp.isnan(noise)
    miss = on_noise[:, 1] - jnp.clip(jnp.nan_to_num(noise), -5, 2)
    about_noise = optax.sigmoid_binary_cross_entropy(on_noise[:, 0], is_noisy)
    about_noise += is_noisy * jnp.sqrt(miss**2 + 0.001)
    about_guess = batch["weight"] * FirstGuess(guesses).loss(batch["truth"])
    total = (is_truth(batch) * (0.2 * about_noise - log_chance)).sum()
    return (total + 0.3 * about_guess.sum()) / SAMPLES


def fit_network(
    views: list[View], scalings: Scalings, seed: int, epochs: int
) -> Network:
    features, candidate_features = (len(scaling.means) for scaling in scalings)
    sizes = [
        (features, 96),
        (96, 64),
        (64, 2),
        (64, 64),
        (candidate_features + 2, 64),
        (64, 48),
        (48, 3),
    ]
    random = np.random.default_rng(seed)
    return minimize_in_epochs(
        lambda net, batch: loss(net, scalings, batch),
        new_network(seed, dict(zip(LAYERS, sizes))),
        lambda: batches(views, random.permutation(len(views))),
        epochs,
    )


def reconstruction_error(net: Network, sample: Array) -> Array:
    code = apply(net["encode_2"], activate(apply(net["encode_1"], sample)))
    rebuilt = apply(net["decode_2"], activate(apply(net["decode_1"], code)))
    return ((rebuilt - sample) ** 2).mean(1)


def fit_novelty(samples: NDArray, seed: int) -> Network:
    width = samples.shape[1]
    sizes = [(width, 48), (48, 20), (20, 48), (48, width)]
    random, steps = np.random.default_rng(seed), 8000
    return minimize(
        lambda net, batch: reconstruction_error(net, batch).mean(),
        new_network(seed, dict(zip(NOVELTY_LAYERS, sizes))),
        (samples[random.integers(len(samples), size=256)] for _ in range(steps)),
        steps,
    )


def log_loss(nets: list[Network], scalings: Scalings, views: list[View]) -> float:
    @jax.jit
    def chances(batch: Batch) -> Array:
        return jnp.mean(
            jnp.stack([jnp.exp(forward(n, scalings, batch)[0]) for n in nets]), 0
        )

    of_truth = [chances(b)[is_truth(b)] for b in batches(views, np.arange(len(views)))]
    return -np.log(np.concatenate(of_truth)).mean()


def main() -> None:
    arguments = parse_arguments(__doc__, epochs=20)
    views = [v for v in read_views(arguments.simulations) if v.truth in v.dimensions]
    samples = np.array([view.features for view in views])
    scalings = (
        Scaling.of(samples),
        Scaling.of(np.concatenate([v.candidates for v in views])),
    )
    is_held_out = np.arange(len(views)) % 25 == 0
    train = [view for view, held in zip(views, is_held_out) if not held]
    nets = [
        fit_network(train, scalings, arguments.seed + i, arguments.epochs)
        for i in range(arguments.networks)
    ]
    novelty = fit_novelty(np.array(scalings[0](samples[~is_held_out])), arguments.seed)
    limit = np.quantile(
        reconstruction_error(novelty, scalings[0](samples[is_held_out])), 0.99
    )
    write_tables(
        arguments.header,
        {
            "scaling": scalings_table(scalings),
            "novelty": layers_table([novelty], NOVELTY_LAYERS),
            "networks": layers_table(nets, LAYERS),
        },
        f"inline constexpr double novelty_limit = {limit:.4f};\n",
    )
    print(
        f"{len(train)} samples; log loss {log_loss(nets, scalings, views[::25]):.3f} on others"
    )


if __name__ == "__main__":
    main()
