"""Prints the peers' answers on the seeded samples of tests/estimators/linear/peer_values.cpp.

python pin_linear_and_discrete.py > ../../tests/estimators/linear/peer_values.txt
"""

import contextlib
import io
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

import dadapy
import numpy as np
from dadapy.hamming import BID, Hamming
from dadapy.id_discrete import IdDiscrete
from pin_values import uniforms
from skdim.id import lPCA

RULES: dict[str, dict[str, Any]] = {
    "marchenko-pastur": {"ver": "MP"},
    "marchenko-pastur noise_variance=0.05": {"ver": "MP", "noise_var": 0.05},
    "gavish-donoho": {"ver": "GD"},
    "gavish-donoho noise_variance=0.05": {"ver": "GD", "noise_var": 0.05},
    "kritchman-nadler": {"ver": "KN"},
    "kritchman-nadler alpha=0.001": {"ver": "KN", "alphaKN": 0.001},
    "kritchman-nadler noise_variance=0.1": {"ver": "KN", "noise_var": 0.1},
    "minka": {"ver": "Minka"},
    "denoised": {"ver": "denoised"},
    "parallel": {"ver": "parallel", "random_state": 0},
    # At the usual quantile the seed decides one of these, in both libraries.
    "parallel null=flip-signs quantile=0.5": {
        "quantile": 0.5,
        "ver": "parallel",
        "null": "signflip",
        "random_state": 0,
    },
}


def uniform(seed: int, rows: int, columns: int) -> np.ndarray:
    return np.fromiter(uniforms(seed), float, rows * columns).reshape(rows, columns)


def fading(rows: int, columns: int) -> np.ndarray:
    """Twelve axes, each 0.7 as wide as the last, in uniform noise."""
    scores = (uniform(1, rows, 12) - 0.5) * 4 * 0.7 ** np.arange(12)
    return scores @ (uniform(2, columns, 12) - 0.5).T + uniform(3, rows, columns)


def lattice(rows: int, columns: int) -> np.ndarray:
    return np.floor(12 * uniform(4, rows, columns)).astype(int)


def chains(rows: int, columns: int) -> np.ndarray:
    """Spins of which each differs from the last with probability 0.3."""
    flips = uniform(5, rows, columns) < [0.5] + [0.3] * (columns - 1)
    return np.cumprod(np.where(flips, -1, 1), axis=1)


def answers() -> Iterator[tuple[str, str, Any]]:
    for shape in [(200, 40), (50, 120), (80, 80)]:
        for call, options in RULES.items():
            found = lPCA(**options).fit(fading(*shape)).dimension_
            yield "fading {} {}".format(*shape), f"pca rule={call}", found

    points = dadapy.Data(fading(300, 3), maxk=100)
    points.return_ids_kstar_binomial(alpha=0.01)
    yield "fading 300 3", "abide_neighborhoods alpha=0.01", points.kstar[:40]

    for columns in [3, 5]:
        sites = IdDiscrete(lattice(600, columns), maxk=599)
        sites.compute_distances(metric="manhattan", condensed=True, d_max=12 * columns)
        sample = f"lattice 600 {columns}"
        for k in [15, 30]:
            found = sites.compute_id_binomial_k_discrete(k, 0.5)[0]
            yield sample, f"i3d k={k} ratio=0.5", found
        found = sites.compute_id_binomial_lk(6, 3, method="mle", plot=False)[0]
        yield sample, "i3d radius=6 ratio=0.5", found

    spins = Hamming(coordinates=chains(400, 60), verbose=False)
    spins.compute_distances()
    spins.D_histogram(compute_flag=1, save=False)
    for low, high in [(0.0, 0.2), (0.01, 1.0)]:
        fit = BID(
            spins,
            alphamin=low,
            alphamax=high,
            delta=5e-3,
            Nsteps=10**6,
            export_results=0,
            L=60,
        )
        fit.computeBID()
        yield "chains 400 60", f"bid low={low} high={high}", fit.d0


def main() -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        found = list(answers())
    peers = ", ".join(f"{p} {version(p)}" for p in ["scikit-dimension", "dadapy"])
    print(f"# From benchmarks/methods/pin_linear_and_discrete.py, with {peers}.")
    print("# The sample, its rows and columns | graphdim's call | the peer's values")
    for sample, call, values in found:
        numbers = " ".join(f"{value:.10g}" for value in np.atleast_1d(values))
        print(f"{sample} | {call} | {numbers}")


if __name__ == "__main__":
    main()
