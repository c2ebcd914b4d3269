#pragma once

#include <cstddef>
#include <graphdim/estimators/pca/options.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>

namespace graphdim {

/// The number of principal components that matter. Of the whole cloud, that is the dimension of the
/// flat space around it: an upper bound for a curved manifold.
dimension_estimate pca(const data_source& source, const pca_options& options = {},
                       const run_options& run = {});

namespace detail {

/// The rule's answer for the products of a patch in so many columns (0 if there are none).
double patch_rank(const matrix<double>& products, std::size_t columns, const pca_options& options,
                  const run_options& run);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/pca.ipp>
#endif
