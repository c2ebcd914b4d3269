#pragma once

#include <array>
#include <graphdim/graph/space.hpp>
#include <string_view>

namespace graphdim::detail {

/// What must hold of the points for a method to be right. Its result has a note where one fails.
struct assumptions {
  /// Neighbours are spaced as in a random sample, and not evenly, tied or in noise.
  bool random_spacing = false;
  /// The sample fills its dimension. A method that assumes so reads low on few points.
  bool dense_sample = false;
  /// No far row holds a large share of the whole cloud's variance.
  bool no_outliers = false;
  /// No few long edges, such as those between clusters, hold much of a graph's length.
  bool no_wide_gaps = false;
};

struct method_info {
  std::string_view name;
  abilities needs{};
  assumptions assumes{};
  std::string_view summary{};
};

/// What a method needs beyond the distances from each point to its neighbours.
namespace needs {

inline constexpr abilities nothing_more{};
inline constexpr abilities graph{.neighbor_identities = true};
inline constexpr abilities any_distance{.any_distance = true};
inline constexpr abilities pairs{.neighbor_identities = true, .any_distance = true};
inline constexpr abilities subtrees{.any_distance = true, .tree = true};
inline constexpr abilities flat_graph{.neighbor_identities = true, .locally_euclidean = true};
inline constexpr abilities flat_tree{.tree = true, .locally_euclidean = true};
inline constexpr abilities embedding{.any_distance = true, .locally_euclidean = true};
inline constexpr abilities patches{
    .neighbor_identities = true, .any_distance = true, .locally_euclidean = true};
inline constexpr abilities coordinates{.coordinates = true};

}  // namespace needs

/// What a method assumes, by what it reads.
namespace reads {

/// Angles, or who neighbours whom, which hold on a sparse or an even sample.
inline constexpr assumptions shape{};
/// How the count of neighbours grows with distance.
inline constexpr assumptions distances{.random_spacing = true, .dense_sample = true};
/// The same, compared with simulated samples of the same size.
inline constexpr assumptions calibrated_distances{.random_spacing = true};
/// How the length of a graph grows with the sample.
inline constexpr assumptions lengths{
    .random_spacing = true, .dense_sample = true, .no_wide_gaps = true};
/// Distances that count steps, whose ties are part of the model.
inline constexpr assumptions steps{};
/// The covariance of the whole cloud.
inline constexpr assumptions variance{.no_outliers = true};

}  // namespace reads

/// The list of methods: `METHOD(function, name, needs, assumes, summary)`, where `function` takes a
/// `function_options`. It is a macro so that a refusal can read the names without the functions,
/// and a program that calls one method compiles no other.
// clang-format off
#define GRAPHDIM_FOR_EACH_METHOD(METHOD) \
  METHOD(estimate, "auto", needs::embedding, reads::shape, "The default: a posterior from many statistics") \
  /* The paper's classifiers and baselines */ \
  METHOD(reach_classifier, "reach", needs::flat_graph, reads::shape, "The reach of the neighbour graph") \
  METHOD(mst_degree_classifier, "mst-degree", needs::flat_tree, reads::shape, "The squared degrees of the spanning tree") \
  METHOD(mutual_neighbors_classifier, "mutual-neighbors", needs::flat_graph, reads::shape, "The count of mutual neighbours") \
  METHOD(levina_bickel, "lb", needs::nothing_more, reads::distances, "Levina and Bickel's maximum likelihood") \
  METHOD(farahmand, "fsa", needs::nothing_more, reads::distances, "Farahmand, Szepesvari and Audibert's distance ratio") \
  METHOD(costa_hero, "cgh", needs::any_distance, reads::lengths, "Costa, Girotra and Hero's growth of graph length") \
  METHOD(sricharan, "srh", needs::any_distance, reads::distances, "Sricharan, Raich and Hero's split-sample ratio") \
  /* The field's other methods */ \
  METHOD(twonn, "twonn", needs::nothing_more, reads::distances, "TwoNN: the ratio of the two nearest distances") \
  METHOD(mle, "mle", needs::nothing_more, reads::distances, "Pooled maximum likelihood") \
  METHOD(gride, "gride", needs::nothing_more, reads::distances, "Gride: the ratio of any two neighbour distances") \
  METHOD(abide, "abide", needs::graph, reads::distances, "ABIDE: counts in adaptive neighbourhoods") \
  METHOD(pca, "pca", needs::coordinates, reads::variance, "Principal components, global or local") \
  METHOD(danco, "danco", needs::patches, reads::calibrated_distances, "DANCo: distances and angles, matched to balls") \
  METHOD(ess, "ess", needs::patches, reads::shape, "Expected simplex skewness") \
  METHOD(tle, "tle", needs::patches, reads::distances, "Tight local estimator") \
  METHOD(mind, "mind", needs::nothing_more, reads::distances, "MiND: the likelihood of the nearest distance") \
  METHOD(mom, "mom", needs::nothing_more, reads::distances, "Method of moments") \
  METHOD(corrint, "corrint", needs::pairs, reads::distances, "Correlation integral") \
  METHOD(fishers, "fishers", needs::coordinates, reads::variance, "Fisher separability") \
  METHOD(ph, "ph", needs::subtrees, reads::lengths, "Persistent homology: growth of the spanning tree") \
  METHOD(l2n2, "l2n2", needs::nothing_more, reads::calibrated_distances, "L2N2: the log log ratio of the two nearest distances")

/// The methods that take discrete data alone. They count identical rows, and depend on the columns
/// and their unit, so they are not among "all" and must be named.
#define GRAPHDIM_FOR_EACH_DISCRETE_METHOD(METHOD) \
  METHOD(i3d, "i3d", needs::graph, reads::steps, "I3D: counts in two balls, for lattices and sequences") \
  METHOD(bid, "bid", needs::any_distance, reads::steps, "BID: the spread of Hamming distances, for binary data")
// clang-format on

/// Each method's entry under the name of its function, such as `listed::twonn`.
namespace listed {

#define GRAPHDIM_ENTRY(function, ...) inline constexpr method_info function{__VA_ARGS__};
GRAPHDIM_FOR_EACH_METHOD(GRAPHDIM_ENTRY)
GRAPHDIM_FOR_EACH_DISCRETE_METHOD(GRAPHDIM_ENTRY)
#undef GRAPHDIM_ENTRY

#define GRAPHDIM_ENTRY(function, ...) function,
inline constexpr std::array all{GRAPHDIM_FOR_EACH_METHOD(GRAPHDIM_ENTRY)};
#undef GRAPHDIM_ENTRY

}  // namespace listed
}  // namespace graphdim::detail
