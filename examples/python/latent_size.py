"""A latent size for an autoencoder of the 1,797 handwritten digits of Alpaydin (1998)."""

import matplotlib.pyplot as plt
from sklearn.datasets import load_digits

import graphdim as gd

digits = load_digits()

# Start at the estimate, and search within the interval.
answer = gd.estimate(digits.data)
print(answer, *answer.details, sep="\n")
answer.plot()
plt.savefig("latent_size.png")

# One digit alone needs fewer units than all ten.
print(gd.estimate_groups(digits.data, digits.target, "mle", equal_size=True))
