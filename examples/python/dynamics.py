"""The dimension of a trajectory of angles: python dynamics.py [ANGLES.npy]

The file has one frame a row, in radians. Without it, eight angles are simulated that
follow two slow ones, with thermal motion on top.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import graphdim as gd

if len(sys.argv) > 1:
    angles = np.load(sys.argv[1])
else:
    random = np.random.default_rng(0)
    slow = np.cumsum(random.normal(0, 0.2, (20_000, 2)), axis=0)
    coupling = np.array([[1, 0, 1, 1, 0, -1, 1, 0], [0, 1, 1, -1, 1, 0, 0, -1]])
    angles = (slow @ coupling + random.normal(0, 0.03, (len(slow), 8))) % (2 * np.pi)

# Angles wrap round, and frames that are close in time must not count as neighbours.
curve = gd.dimension_over_scale(angles, period=2 * np.pi, time_window=20, max_rank=256)
print(curve)
curve.plot()
plt.savefig("dynamics.png")

answer = gd.estimate(angles, period=2 * np.pi, time_window=20)
print(answer)
