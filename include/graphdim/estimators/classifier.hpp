#pragma once

#include <cstddef>
#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <vector>

// The Bayesian classifiers of Brito, Quiroz and Yukich (2013), one for each graph statistic.
// In each, `priors[d - 1]` weighs dimension d, and dimensions past the list weigh nothing; with no
// list all weigh the same. `cap` rules out dimensions above the number of varying columns.

namespace graphdim {

struct reach_classifier_options {
  std::size_t j = 2;
  std::size_t k = 4;
  graph_direction graph = graph_direction::undirected;
  std::vector<double> priors{};
  bool cap = true;

  void for_each_option(auto visit) {
    visit("j", j);
    visit("k", k);
    visit("graph", graph);
    visit("priors", priors);
    visit("cap", cap);
  }
  std::size_t neighbors() const { return detail::neighbors_to_classify(k); }
};

struct mst_degree_classifier_options {
  std::vector<double> priors{};
  bool cap = true;

  void for_each_option(auto visit) {
    visit("priors", priors);
    visit("cap", cap);
  }
  static std::size_t neighbors() { return detail::neighbors_to_classify(0); }
};

struct mutual_neighbors_classifier_options {
  std::size_t k = 1;
  std::vector<double> priors{};
  bool cap = true;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("priors", priors);
    visit("cap", cap);
  }
  std::size_t neighbors() const { return detail::neighbors_to_classify(k); }
};

struct classify_options {
  std::vector<double> priors{};
  bool cap = true;
};

/// Classifies by a calibration from `calibrate` or `load_calibration`. On fewer points than the
/// calibration's it scales the variances by 1 / n, as the paper does.
dimension_estimate classify(const data_source& source, const calibration& table,
                            const classify_options& options = {}, const run_options& run = {});

/// Classifies by `mean_reach`. Another j or k than the default is calibrated on the spot.
dimension_estimate reach_classifier(const data_source& source,
                                    const reach_classifier_options& options = {},
                                    const run_options& run = {});

/// Classifies by the `mean_squared_degree` of the minimum spanning tree.
dimension_estimate mst_degree_classifier(const data_source& source,
                                         const mst_degree_classifier_options& options = {},
                                         const run_options& run = {});

/// Classifies by `mutual_neighbors`. Another k than the default is calibrated on the spot.
dimension_estimate mutual_neighbors_classifier(
    const data_source& source, const mutual_neighbors_classifier_options& options = {},
    const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/classifier.ipp>
#endif
