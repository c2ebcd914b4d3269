"""The dimension of a population's spike counts.

150 simulated place cells fire as an animal crosses a square arena, so the activity has
two dimensions. The counts are Poisson, in 2,000 time bins.
"""

import matplotlib.pyplot as plt
import numpy as np

import graphdim as gd

random = np.random.default_rng(0)
positions = random.uniform(0, 1, (2000, 2))
centers = random.uniform(-0.1, 1.1, (150, 2))
squared_distances = ((positions[:, None] - centers) ** 2).sum(axis=2)
rates = 0.2 + 12 * np.exp(-squared_distances / (2 * 0.25**2))  # spikes in a bin
counts = random.poisson(rates)

answer = gd.estimate(counts)
print(answer)

# Counting noise fills every direction at short range, which is all that these two see.
print(gd.estimate_each(counts, ["twonn", "mle"]))

gd.dimension_over_scale(counts, max_rank=1024).plot(label="counts")
gd.dimension_over_scale(rates, max_rank=1024).plot(plt.gca(), label="rates")
plt.savefig("spikes.png")
