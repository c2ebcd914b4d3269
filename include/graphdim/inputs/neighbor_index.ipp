#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/choose_searcher.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/single/single_searcher.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/inputs/detail/metric_frame.hpp>
#include <graphdim/inputs/neighbor_index.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

inline void require_radius(double radius) {
  require<option_error>(radius >= 0, "the radius is ", radius, "; give a length of 0 or more");
}

/// Gathers what a `single_searcher` finds within a fixed radius.
struct points_within {
  double most;
  neighbor_list& list;

  double radius() const { return most; }
  void add(point_index position, double distance) {
    if (distance > most) return;
    list.neighbors.push_back(position);
    list.distances.push_back(distance);
  }
};

/// The rows in float, if it holds every coordinate.
inline std::optional<point_block> exactly_in_float(const point_block& rows) {
  if (rows.is_float()) return rows;
  matrix<float> narrow(rows.rows(), rows.columns());
  const double* wide = rows.as<double>().data();
  for (float& value : narrow.values()) {
    value = static_cast<float>(*wide);
    if (value != *wide++) return {};
  }
  return point_block(std::move(narrow));
}

}  // namespace detail

/// A few queries go one by one. A batch goes to a `searcher`, whose queries share each pass over
/// the points.
class neighbor_index::engine {
 public:
  engine(const point_source& points, const metric_options& metric, const run_options& run)
      : frame_(points, metric, run), size_(points.rows()), columns_(points.columns()) {
    const point_source placed = frame_.placed(points);
    const point_block block =
        frame_.is_float() ? placed.convert<float>(run) : placed.convert<double>(run);
    single_ = frame_.with_norm([&]<detail::column_norm Norm, bool Periodic>() {
      return detail::single_searcher::make<Norm, Periodic>(block, frame_.periods(), run);
    });
    if (frame_.is_euclidean()) {
      const detail::workload usual{.points = detail::real(size_),
                                   .columns = detail::real(columns_),
                                   .queries = std::max(detail::real(size_), 1e4),
                                   .k = std::min(detail::real(size_), 10.0),
                                   .symmetric = false};
      batch_ = detail::choose_searcher(block, usual, run);
    } else if (is_wide()) {
      batch_ = std::make_unique<detail::metric_searcher>(block, frame_.norm(), run);
    }
  }

  std::size_t size() const { return size_; }
  std::size_t columns() const { return columns_; }
  /// Whether a single query may have to look at most of the points.
  bool is_wide() const { return columns_ > detail::few_columns; }

  void place(std::span<double> point) const {
    frame_.require_columns(point.size());
    detail::require_finite<double>(point, 0);
    frame_.place(point, 0);
  }
  point_block placed(const point_source& queries, const run_options& run) const {
    const point_source rows = frame_.placed(queries);
    return rows.fits_float() && !frame_.is_float() ? rows.convert<double>(run) : rows.block(run);
  }

  void nearest(std::span<const double> point, std::size_t k, point_index* rows,
               double* distances) const {
    const point_index* order = single_->order().data();
    detail::nearest_list found(k, order, rows, distances);
    single_->search(point, found);
    found.result();
    for (std::size_t j = 0; j < k; ++j) rows[j] = order[rows[j]];
    detail::require(distances[k - 1] < detail::unbounded,
                    "a query is farther from the points than a double can hold");
  }

  void within(std::span<const double> point, double radius, neighbor_list& found) const {
    found.neighbors.clear();
    found.distances.clear();
    detail::points_within gathered{radius, found};
    single_->search(point, gathered);
    // The list sorts in place: it has read entry j before it writes there.
    const point_index* order = single_->order().data();
    const std::size_t count = found.neighbors.size();
    detail::nearest_list sorted(count, order, found.neighbors.data(), found.distances.data());
    for (std::size_t j = 0; j < count; ++j) sorted.add(found.neighbors[j], found.distances[j]);
    sorted.result();
    for (point_index& neighbor : found.neighbors) neighbor = order[neighbor];
  }

  /// Empty if these queries are better asked one by one.
  std::optional<neighbor_graph> nearest_in_batch(const point_block& queries, std::size_t k,
                                                 const run_options& run) const {
    // In few columns queries share little unless they lie close together and look far.
    const bool pays = is_wide() ? queries.rows() >= 8 : k >= 4 && queries.rows() * k >= size_ / 2;
    if (!batch_ || !pays) return {};
    const auto alike = frame_.is_float() ? detail::exactly_in_float(queries) : queries;
    if (!alike) return {};
    return detail::search_graph(*batch_, {.k = k, .queries = &*alike}, run);
  }

  /// Calls `answer(query, coordinates)` for each query, from any thread.
  void one_by_one(const point_block& queries, const run_options& run, const auto& answer) const {
    // Near queries read the same leaves, so taken together they find those in the cache.
    constexpr std::size_t cached_values = 1U << 20U;
    const bool reorders = size_ * columns_ > cached_values && queries.rows() > size_ / 64;
    const auto order = reorders ? detail::kd_order(queries, run) : detail::buffer<point_index>();
    const std::size_t grain = is_wide() ? 4 : 512;
    parallel_chunks(queries.rows(), grain, run, "neighbours", [&](loop_chunk share) {
      std::vector<double> point(columns_);
      for (std::size_t i = share.begin; i < share.end; ++i) {
        const std::size_t query = reorders ? order[i] : i;
        queries.visit([&](auto view) { std::ranges::copy(view.row(query), point.begin()); });
        answer(query, std::span<const double>(point));
      }
    });
  }

 private:
  detail::metric_frame frame_;
  std::size_t size_, columns_;
  std::optional<detail::single_searcher> single_;
  std::unique_ptr<detail::searcher> batch_;
};

GRAPHDIM_INLINE neighbor_index::neighbor_index(const point_source& points,
                                               const metric_options& metric,
                                               const run_options& run) {
  detail::require(points.rows() > 0, "there are no points to index");
  engine_ = std::make_shared<const engine>(points, metric, run);
}

GRAPHDIM_INLINE std::size_t neighbor_index::size() const { return engine_->size(); }
GRAPHDIM_INLINE std::size_t neighbor_index::columns() const { return engine_->columns(); }

GRAPHDIM_INLINE void neighbor_index::find_nearest(std::span<double> point, std::size_t k,
                                                  neighbor_list& found) const {
  detail::require_neighbors(k, size());
  engine_->place(point);
  found.neighbors.resize(k);
  found.distances.resize(k);
  engine_->nearest(point, k, found.neighbors.data(), found.distances.data());
}

GRAPHDIM_INLINE void neighbor_index::find_within(std::span<double> point, double radius,
                                                 neighbor_list& found) const {
  detail::require_radius(radius);
  engine_->place(point);
  engine_->within(point, radius, found);
}

GRAPHDIM_INLINE neighbor_graph neighbor_index::query(const point_source& queries, std::size_t k,
                                                     const run_options& run) const {
  detail::require_neighbors(k, size());
  if (queries.rows() == 0) return {0, k};
  const point_block placed = engine_->placed(queries, run);
  if (auto graph = engine_->nearest_in_batch(placed, k, run)) return *graph;
  neighbor_graph graph(queries.rows(), k);
  point_index* const rows = graph.neighbors_to_fill(0).data();
  double* const distances = graph.distances_to_fill(0).data();
  engine_->one_by_one(placed, run, [&](std::size_t i, std::span<const double> point) {
    engine_->nearest(point, k, rows + i * k, distances + i * k);
  });
  return graph;
}

GRAPHDIM_INLINE neighbor_lists neighbor_index::within(const point_source& queries, double radius,
                                                      const run_options& run) const {
  detail::require_radius(radius);
  if (queries.rows() == 0) return {};
  const point_block placed = engine_->placed(queries, run);
  // In many columns a batch of lists this long costs far less than single searches, and it
  // settles each query whose list reaches past the radius.
  constexpr std::size_t usual_length = 64;
  std::optional<neighbor_graph> first;
  if (engine_->is_wide())
    first = engine_->nearest_in_batch(placed, std::min(usual_length, size()), run);
  std::vector<neighbor_list> each(queries.rows());
  engine_->one_by_one(placed, run, [&](std::size_t i, std::span<const double> point) {
    if (first && first->distances(i).back() > radius) {
      const auto distances = first->distances(i);
      each[i].distances.assign(distances.begin(), std::ranges::upper_bound(distances, radius));
      const auto rows = first->neighbors(i).first(each[i].distances.size());
      each[i].neighbors.assign(rows.begin(), rows.end());
    } else {
      thread_local neighbor_list found;  // spares each list its growth
      engine_->within(point, radius, found);
      each[i] = found;
    }
  });

  neighbor_lists lists;
  lists.offsets.reserve(each.size() + 1);
  for (const neighbor_list& list : each)
    lists.offsets.push_back(lists.offsets.back() + list.neighbors.size());
  lists.all.neighbors.reserve(lists.offsets.back());
  lists.all.distances.reserve(lists.offsets.back());
  for (neighbor_list& list : each) {
    auto& [neighbors, distances] = lists.all;
    neighbors.insert(neighbors.end(), list.neighbors.begin(), list.neighbors.end());
    distances.insert(distances.end(), list.distances.begin(), list.distances.end());
    list = {};
  }
  return lists;
}

}  // namespace graphdim
