"""The dimension at queries as an outlier score, beside three lines of scikit-learn."""

import time
from collections.abc import Iterator

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

import graphdim as gd


def by_scikit_learn(X: np.ndarray, Q: np.ndarray) -> np.ndarray:
    r, _ = NearestNeighbors(n_neighbors=20).fit(X).kneighbors(Q)
    return -1 / np.log(r / r[:, -1:]).mean(axis=1)


def at_queries(X: np.ndarray, Q: np.ndarray) -> np.ndarray:
    return gd.local_dimensions(X, queries=Q, threads=1).values


def joined(X: np.ndarray, Q: np.ndarray) -> np.ndarray:
    both = np.concatenate([X, Q])
    return gd.local_dimensions(both, estimator="mle", threads=1).values[len(X) :]


def cases() -> Iterator[tuple[str, np.ndarray, np.ndarray, np.ndarray]]:
    """Each as a name, the reference, ordinary queries and unusual ones."""
    rng = np.random.default_rng(0)
    X, digit = load_digits(return_X_y=True)
    known = rng.permutation(X[digit < 8])
    reference, held_out = known[:1000], known[1000:]
    yield "digits 0-7, against 8 and 9", reference, held_out, X[digit >= 8]
    pushed = held_out + 2 * rng.choice([-1, 1], held_out.shape)
    yield "digits, each pixel pushed by 2", reference, held_out, pushed
    weights = rng.normal(size=(8, 128)) / np.sqrt(8)
    X = np.tanh(rng.normal(size=(30_000, 8)) @ weights).astype(np.float32)
    noise = 0.2 * rng.normal(size=(5000, 128)).astype(np.float32)
    yield "a layer of 128, with noise", X[:20_000], X[20_000:25_000], X[25_000:] + noise


def main() -> None:
    for name, X, usual, unusual in cases():
        Q = np.concatenate([usual, unusual])
        print(name)
        for score in (by_scikit_learn, at_queries, joined):
            seconds = []
            for _ in range(3):
                start = time.perf_counter()
                values = score(X, Q)
                seconds.append(time.perf_counter() - start)
            auc = roc_auc_score(np.arange(len(Q)) >= len(usual), values)
            print(f"  {score.__name__:16} AUC {auc:.3f}  {min(seconds):.4f} s")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
