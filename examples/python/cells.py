"""The dimension of 700 blood cells from 10x Genomics, as Scanpy ships them."""

import matplotlib.pyplot as plt
import scanpy as sc

import graphdim as gd

cells = sc.datasets.pbmc68k_reduced()
print(gd.estimate(cells, obsm="X_pca"))

# With one method and one sample size, every cell type has about the same bias.
by_type = gd.estimate_groups(cells, "bulk_labels", "mle", obsm="X_pca", size=90)
print(by_type)

local = gd.local_dimensions(cells, obsm="X_pca")
cells.obs["dimension"] = local.values
local.plot(at=cells.obsm["X_umap"])
plt.savefig("cells.png")
