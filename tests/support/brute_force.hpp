#pragma once

// Awkward point clouds, and the brute-force answers that every search must equal. The bodies are
// compiled apart, with optimisation, so that the tests that call them need none.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brute_force {

using namespace graphdim;

inline constexpr std::string_view kinds[] = {
    "cube",        "lattice", "copies", "identical",      "offset",  "clusters",
    "last bits",   "huge",    "tiny",   "mixed scales",   "outlier", "constant columns",
    "heavy tails", "sheet",   "sorted", "tight clusters", "denormal"};

template <class Scalar>
matrix<Scalar> awkward_points(std::string_view kind, std::size_t rows, std::size_t columns,
                              std::uint64_t seed);

/// `euclidean_distance`. A test that called that itself would put an unoptimised copy of it in the
/// whole program.
double distance_between(std::span<const double> a, std::span<const double> b);

/// The number of the first wrong Euclidean list, or the number of lists if all are right. If
/// `queries` is the very object `points`, no list may hold its own point.
template <class Scalar>
std::size_t first_wrong_list(const neighbor_graph& graph, const matrix<Scalar>& points,
                             const matrix<Scalar>& queries, std::size_t step = 1);

/// The edges of the Euclidean minimum spanning tree, sorted.
template <class Scalar>
std::vector<edge> tree(const matrix<Scalar>& points);

/// The distance between two given rows; `forbidden` if they may not be neighbours.
using distance = std::function<double(std::size_t, std::size_t)>;

inline constexpr double forbidden = std::numeric_limits<double>::infinity();

/// These borrow the points. A column whose period is 0, or that has none, does not wrap.
distance euclidean(const matrix<double>& points, const std::vector<double>& periods = {});
distance manhattan(const matrix<double>& points, const std::vector<double>& periods = {});
distance chebyshev(const matrix<double>& points, const std::vector<double>& periods = {});

matrix<double> square_matrix(std::size_t size, const distance& between);

/// What is wrong with the first `lists` of a dataset's neighbour graph. Empty if nothing is.
std::string fault_in_graph(const dataset& data, const distance& between,
                           const neighbor_graph& graph, std::size_t lists);

/// The same for its distances, neighbours, queries, a subset and its tree.
std::string fault_in_space(const dataset& data, const distance& between, const run_options& run);

}  // namespace brute_force
