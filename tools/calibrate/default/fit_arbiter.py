"""Fits the arbiter's networks to the views of simulated samples and writes them as a C++ header."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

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
    minimize_in_epochs,
    new_network,
    parse_arguments,
    scalings_table,
    write_tables,
)
from numpy.random import Generator
from numpy.typing import NDArray
from records import View, batch_members, padded, read_views

SAMPLES, VIEWS, DIMENSIONS, CANDIDATES = 64, 384, 2560, 6144  # in a batch
LAYERS = [
    "context_1",
    "context_2",
    "overview",
    "guess",
    "steer",
    "candidate_1",
    "candidate_2",
    "vote",
]
READER_PROBABILITY = -4  # its place among a candidate's features
DENSE_UP_TO = 16
JITTER = 0.3  # noise on the scaled features, so that no single one is trusted too far


@dataclass
class Sample:
    truth: int
    features: NDArray  # a row for each view, the points as given first
    dimensions: NDArray
    offsets: NDArray  # added to each dimension's score
    candidates: NDArray  # a row for each dimension of each view
    view: NDArray  # for each candidate
    slot: NDArray  # for each candidate, its place in `dimensions`


def as_sample(views: list[View], random: Generator | None = None) -> Sample:
    """With `random`, high dimensions are thinned out, and each that stays counts for those that go."""
    truth = views[0].truth
    dimensions = np.unique(np.concatenate([view.dimensions for view in views]))
    chance = np.ones(len(dimensions))
    if random:
        chance = np.minimum(DENSE_UP_TO / dimensions, 1)
        kept = (random.random(len(chance)) < chance) | (dimensions == truth)
        kept &= (truth > 0) | (dimensions == 1)
        dimensions, chance = dimensions[kept], chance[kept]
    rows = [np.isin(view.dimensions, dimensions) for view in views]
    return Sample(
        truth,
        np.array([view.features for view in views]),
        dimensions,
        -np.log(chance),
        np.concatenate([view.candidates[r] for view, r in zip(views, rows)]),
        np.repeat(np.arange(len(views)), [r.sum() for r in rows]),
        np.concatenate(
            [dimensions.searchsorted(v.dimensions[r]) for v, r in zip(views, rows)]
        ),
    )


def sizes_of(samples: list[Sample]) -> NDArray:
    return np.array(
        [(1, len(s.features), len(s.dimensions), len(s.slot)) for s in samples]
    )


def batches(samples: list[Sample], order: NDArray) -> Iterator[Batch]:
    """The padding belongs to a last sample, view and dimension of weight 0."""
    sizes = sizes_of(samples)
    for members in batch_members(
        sizes, [SAMPLES, VIEWS, DIMENSIONS, CANDIDATES], order
    ):
        chosen = [samples[i] for i in members]
        number, first_view, first_slot, _ = (
            sizes[members].cumsum(0) - sizes[members]
        ).T
        yield {
            "truth": padded([np.array([s.truth for s in chosen])], SAMPLES),
            "weight": np.arange(SAMPLES) < len(chosen),
            "first_view": padded([first_view], SAMPLES),
            "features": padded([s.features for s in chosen], VIEWS),
            "view_owner": padded(
                [number.repeat(sizes[members, 1])], VIEWS, SAMPLES - 1
            ),
            "dimension": padded([s.dimensions for s in chosen], DIMENSIONS, 1),
            "offset": padded([s.offsets for s in chosen], DIMENSIONS),
            "owner": padded(
                [number.repeat(sizes[members, 2])], DIMENSIONS, SAMPLES - 1
            ),
            "candidate": padded([s.candidates for s in chosen], CANDIDATES),
            "view": padded(
                [s.view + f for s, f in zip(chosen, first_view)], CANDIDATES, VIEWS - 1
            ),
            "slot": padded(
                [s.slot + f for s, f in zip(chosen, first_slot)],
                CANDIDATES,
                DIMENSIONS - 1,
            ),
        }


def forward(net: Network, scalings: Scalings, batch: Batch) -> tuple[Array, Array]:
    """Each dimension's log probability, and each sample's guess with its log odds of having none."""
    view_owner, owner, slot = batch["view_owner"], batch["owner"], batch["slot"]
    features = scalings[0](batch["features"]) + batch.get("jitter", 0)
    context = activate(
        apply(net["context_2"], activate(apply(net["context_1"], features)))
    )
    counts = jnp.maximum(jnp.bincount(view_owner, length=SAMPLES), 1)
    typical = jax.ops.segment_sum(context, view_owner, SAMPLES) / counts[:, None]
    overview = activate(
        apply(net["overview"], jnp.c_[context[batch["first_view"]], typical])
    )
    guesses = apply(net["guess"], overview)
    steer = apply(net["steer"], jnp.c_[context, overview[view_owner]])

    placed = FirstGuess(guesses[owner][slot]).place(
        batch["dimension"][slot], scalings[1](batch["candidate"])
    )
    hidden = activate(apply(net["candidate_1"], placed) + steer[batch["view"]])
    vote = apply(net["vote"], activate(apply(net["candidate_2"], hidden)))
    trust = jnp.exp(log_softmax(vote[:, 1], slot, DIMENSIONS))
    pooled = jax.ops.segment_sum(trust * vote[:, 0], slot, DIMENSIONS)
    score = FirstGuess(guesses[owner]).score(batch["dimension"], pooled)
    own = jnp.exp(
        log_softmax(score + batch["offset"], owner, SAMPLES) - batch["offset"]
    )

    is_given = batch["view"] == batch["first_view"][owner][slot]
    of_reader = is_given * batch["candidate"][:, READER_PROBABILITY].astype(jnp.float32)
    deference = jax.nn.sigmoid(guesses[:, 3])[owner]
    mixed = own + deference * (jax.ops.segment_sum(of_reader, slot, DIMENSIONS) - own)
    return jnp.log(jnp.maximum(mixed, 1e-12)), guesses


def loss(net: Network, scalings: Scalings, batch: Batch) -> Array:
    log_chance, guesses = forward(net, scalings, batch)
    truth = batch["truth"]
    is_truth = batch["dimension"] == truth[batch["owner"]]
    about_guess = (truth > 0) * FirstGuess(guesses).loss(jnp.maximum(truth, 1))
    about_verdict = batch["weight"] * optax.sigmoid_binary_cross_entropy(
        guesses[:, 2], truth == 0
    )
    return (
        (0.3 * about_guess + about_verdict).sum() - (is_truth * log_chance).sum()
    ) / SAMPLES


def fit_network(
    samples: list[Sample], scalings: Scalings, seed: int, epochs: int
) -> Network:
    features, candidate_features = (len(scaling.means) for scaling in scalings)
    sizes = [
        (features, 96),
        (96, 48),
        (96, 64),
        (64, 4),
        (112, 48),
        (candidate_features + 2, 48),
        (48, 32),
        (32, 2),
    ]
    random = np.random.default_rng(seed)

    def epoch() -> Iterator[Batch]:
        for batch in batches(samples, random.permutation(len(samples))):
            noise = random.standard_normal(batch["features"].shape, np.float32)
            yield batch | {"jitter": JITTER * noise}

    return minimize_in_epochs(
        lambda net, batch: loss(net, scalings, batch),
        new_network(seed, dict(zip(LAYERS, sizes))),
        epoch,
        epochs,
        decay=0.3,
    )


def posteriors(
    nets: list[Network], scalings: Scalings, samples: list[Sample]
) -> Iterator[tuple[NDArray, float]]:
    """For each sample, the mean over the networks of its probabilities and of its log odds."""
    run = jax.jit(lambda net, batch: forward(net, scalings, batch))
    for batch in batches(samples, np.arange(len(samples))):
        log_chances, guesses = map(np.array, zip(*(run(net, batch) for net in nets)))
        for i in np.flatnonzero(batch["weight"]):
            yield (
                np.exp(log_chances[:, batch["owner"] == i]).mean(0),
                guesses[:, i, 2].mean(),
            )


def read_samples(paths: list[Path], seed: int) -> tuple[list[Sample], list[Sample]]:
    """Those to fit to and those held out. It drops any whose dimension is no candidate."""
    random = np.random.default_rng(seed)
    train, held_out = [], []
    for number, group in groupby(read_views(paths), lambda view: view.number):
        views = list(group)
        if views[0].truth > 0 and not any(v.truth in v.dimensions for v in views):
            continue
        if number % 25 == 0:
            held_out.append(as_sample(views))
        else:
            train.append(as_sample(views, random))
    return train, held_out


def report(nets: list[Network], scalings: Scalings, samples: list[Sample]) -> None:
    found = list(zip(samples, posteriors(nets, scalings, samples)))
    of_truth = [
        chances[s.dimensions == s.truth] for s, (chances, _) in found if s.truth > 0
    ]
    right = [(odds > 0) == (s.truth == 0) for s, (_, odds) in found]
    print(
        f"{len(samples)} samples held out: log loss {-np.log(of_truth).mean():.3f}, "
        f"and the verdict is right on {np.mean(right):.1%}"
    )


def main() -> None:
    arguments = parse_arguments(__doc__, epochs=28)
    train, held_out = read_samples(arguments.simulations, arguments.seed)
    scalings = (
        Scaling.of(np.concatenate([sample.features for sample in train])),
        Scaling.of(np.concatenate([sample.candidates for sample in train[::4]])),
    )
    nets = [
        fit_network(train, scalings, arguments.seed + i, arguments.epochs)
        for i in range(arguments.networks)
    ]
    tables = {
        "scaling": scalings_table(scalings),
        "networks": layers_table(nets, LAYERS),
    }
    write_tables(arguments.header, tables)
    print(f"Fitted to {len(train)} samples")
    report(nets, scalings, held_out)


if __name__ == "__main__":
    main()
