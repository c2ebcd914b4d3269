"""The local dimension on simulated street scans: python scans.py [FIRST_SEED [COUNT]].

Each seed draws its own scanner, noise, densities and layout. The ground is cast from a
spinning lidar, and in a third of the scans the walls are too. Seeds below 100 were used to
choose the method's constants.
"""

import sys

import numpy as np
from numpy.random import Generator

import graphdim as gd

TRUTH = {"ground": 2, "walls": 2, "wires": 1, "foliage": 3}
# The foot of its centre, the direction of its length, its length and its height.
Wall = tuple[np.ndarray, np.ndarray, float, float]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * (high / low) ** rng.random()


def heading(rng: Generator) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle), 0])


def draw_walls(rng: Generator) -> list[Wall]:
    first = heading(rng)
    across = np.cross([0, 0, 1], first)
    sides = [first, -first, across][: rng.integers(1, 4)]
    return [
        (
            side * rng.uniform(9, 18),
            np.cross([0, 0, 1], side),
            rng.uniform(8, 18),
            rng.uniform(3, 9),
        )
        for side in sides
    ]


def cast(
    rng: Generator, walls: list[Wall], noise: float
) -> tuple[np.ndarray, np.ndarray]:
    """The returns from the ground and from the walls, with noise along each ray."""
    beams, low, high = [(16, -15, 15), (32, -30.7, 10.7), (64, -24.9, 2)][
        rng.integers(3)
    ]
    up, around = np.meshgrid(
        np.radians(np.linspace(low, high, beams)),
        np.radians(np.arange(0, 360, log_uniform(rng, 0.15, 0.6))),
    )
    rays = np.stack(
        [np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)], -1
    ).reshape(-1, 3)
    sensor = np.array([0, 0, rng.uniform(1.4, 2.2)])
    to_ground = np.where(rays[:, 2] < 0, -sensor[2] / rays[:, 2], np.inf)
    to_wall = np.full(len(rays), np.inf)
    for foot, along, length, height in walls:
        reach = foot @ foot / (rays @ foot)
        hit = sensor + reach[:, None] * rays - foot
        is_hit = (reach > 0) & (abs(hit @ along) < length / 2) & (hit[:, 2] < height)
        to_wall = np.where(is_hit, np.minimum(reach, to_wall), to_wall)
    reach = np.minimum(to_ground, to_wall)
    seen = reach < rng.uniform(25, 70)
    is_wall = (to_wall < to_ground)[seen]
    measured = reach[seen] + noise * rng.normal(size=seen.sum())
    points = sensor + measured[:, None] * rays[seen]
    ground = points[~is_wall]
    swell = rng.choice([0, 0.1])
    ground[:, 2] += swell * np.sin(ground[:, 0] / 5) * np.cos(ground[:, 1] / 7)
    ground[:, 2] += rng.choice([0, noise]) * rng.normal(size=len(ground))
    return ground, points[is_wall]


def sample_wall(rng: Generator, wall: Wall, density: float, noise: float) -> np.ndarray:
    foot, along, length, height = wall
    count = int(density * length * height)
    places = rng.uniform([-length / 2, 0], [length / 2, height], (count, 2))
    points = foot + places @ np.array([along, [0, 0, 1]])
    return points + noise * rng.normal(size=points.shape)


def sample_wires(rng: Generator) -> np.ndarray:
    """One to four sagging wires side by side, with 2 cm of noise."""
    along, length = heading(rng), rng.uniform(15, 40)
    across = np.cross([0, 0, 1], along)
    middle = across * rng.uniform(0, 6) + [0, 0, rng.uniform(5, 11)]
    step = rng.uniform(0.5, 1.5) * [across, np.array([0, 0, 1])][rng.integers(2)]
    count, sag = int(length * log_uniform(rng, 15, 600)), rng.uniform(0, 1)
    wires = []
    for place in range(rng.integers(1, 5)):
        t = rng.uniform(-0.5, 0.5, (count, 1))
        wires.append(middle + place * step + length * t * along)
        wires[-1][:, 2:] += sag * (4 * t**2 - 1)
    points = np.concatenate(wires)
    return points + 0.02 * rng.normal(size=points.shape)


def sample_crown(rng: Generator, walls: list[Wall]) -> np.ndarray:
    """A Gaussian puff, or an evenly filled ellipsoid. It does not grow through a wall."""
    points = rng.normal(size=(int(log_uniform(rng, 500, 5000)), 3))
    if rng.random() < 0.5:
        points /= 2
    else:
        lengths = np.linalg.norm(points, axis=1) / rng.random(len(points)) ** (1 / 3)
        points /= lengths[:, None]
    while True:
        center = heading(rng) * rng.uniform(6, 22) + [0, 0, rng.uniform(3, 5)]
        lengths = [(center - foot) @ foot / np.linalg.norm(foot) for foot, *_ in walls]
        if np.min(np.abs(lengths)) > 2.5:
            return center + points * rng.uniform(1, 2.2, 3)


def scan(seed: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(seed)
    noise = log_uniform(rng, 0.005, 0.03)
    walls = draw_walls(rng)
    with np.errstate(divide="ignore", invalid="ignore"):
        ground, on_walls = cast(rng, walls, noise)
    if seed % 3:
        density = log_uniform(rng, 15, 300)
        on_walls = np.concatenate([sample_wall(rng, w, density, noise) for w in walls])
    crowns = [sample_crown(rng, walls) for _ in range(rng.integers(1, 5))]
    return dict(
        zip(TRUTH, [ground, on_walls, sample_wires(rng), np.concatenate(crowns)])
    )


def shares_right(parts: dict[str, np.ndarray]) -> list[float]:
    found = gd.local_dimensions(np.concatenate(list(parts.values())))
    ends = np.cumsum([len(points) for points in parts.values()])
    each = np.split(found.dimensions, ends[:-1])
    return [np.mean(read == truth) for read, truth in zip(each, TRUTH.values())]


def main() -> None:
    first, count = map(int, (sys.argv[1:] + ["100", "30"][len(sys.argv) - 1 :]))
    print("seed  points", *TRUTH)
    shares = []
    for seed in range(first, first + count):
        parts = scan(seed)
        shares.append(shares_right(parts))
        size = sum(map(len, parts.values()))
        print(f"{seed:4} {size:7}", *(f"{share:6.1%}" for share in shares[-1]))
    print("median      ", *(f"{x:6.1%}" for x in np.median(shares, axis=0)))
    print("lowest      ", *(f"{x:6.1%}" for x in np.min(shares, axis=0)))
    print(
        "scans with every part at 90%:",
        np.sum(np.min(shares, axis=1) >= 0.9),
        "of",
        count,
    )


if __name__ == "__main__":
    main()
