#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/row_order.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/local/axes.hpp>
#include <graphdim/estimators/local/parts.hpp>
#include <graphdim/estimators/local/reader.hpp>
#include <graphdim/estimators/local/scan_lines.hpp>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

inline constexpr std::size_t smoothed_neighbors = 16;

/// Over each point's k nearest, or over those within the options' radius.
inline neighborhood_loop own_neighborhoods(const dataset& data, const neighbor_graph& graph,
                                           const local_options& options, const run_options& run) {
  return [&data, graph, &options, &run](const auto& visit) {
    if (!options.radius) {
      return parallel_for(graph.size(), 64, run, "estimating", [&](std::size_t i) {
        const auto point = static_cast<point_index>(i);
        visit({point, near_points::in(graph, i), point});
      });
    }
    const double radius = *options.radius / data.origin().unit;
    const std::size_t most = options.k.value_or(data.max_neighbors());
    const list_reader read = [&](point_index i, near_points near, bool is_last) {
      if (!is_last && near.distances.back() <= radius) return false;
      visit({i, near.first(std::min(most, count_within(near.distances, radius))), i});
      return true;
    };
    if (data.offers().any_distance)
      return search_widening(data, first_indices(data.size()), data.size(), 48, most, run, read);
    const neighbor_graph table = data.neighbors(data.max_neighbors(), run);
    parallel_for(table.size(), 64, run, "estimating", [&](std::size_t i) {
      read(static_cast<point_index>(i), near_points::in(table, i), true);
    });
  };
}

/// Point i's reading, or the median one around it, widened to all but the extremes around it.
inline local_reading settle_point(const neighborhoods& hoods, std::size_t i,
                                  std::span<const local_reading> readings,
                                  const local_options& options, bool smooth) {
  // An even count of neighbours and the point itself have a middle one.
  const std::size_t count = std::min(smoothed_neighbors, hoods.k() / 2 * 2);
  std::array<std::tuple<double, std::size_t, std::size_t>, smoothed_neighbors + 1> around;
  const auto reading_at = [&](std::size_t j) -> const local_reading& {
    return readings[j == count ? i : hoods.graph.neighbors(i)[j]];
  };
  for (std::size_t j = 0; j <= count; ++j) around[j] = {reading_at(j).value, reading_at(j).k, j};
  std::sort(around.begin(), around.begin() + count + 1);
  local_reading settled = readings[i];
  if (smooth) {
    settled = reading_at(std::get<2>(around[count / 2]));
    std::size_t sharp = 0;
    for (std::size_t j = 0; j <= count; ++j)
      sharp += reading_at(j).is_sharp && reading_at(j).value == settled.value ? 1U : 0U;
    settled.is_sharp = 2 * sharp > count;
    if (options.radius) settled.k = readings[i].k;
    settled.radius = options.radius ? readings[i].radius : hoods.radius(i, settled.k);
  }
  settled.interval = {std::min(settled.interval.low, std::get<0>(around[1])),
                      std::max(settled.interval.high, std::get<0>(around[count - 1]))};
  require(settled.interval.high < highest_local_value, "the local dimension is undefined at row ",
          hoods.data.origin().row_of_point[i], " (counted from 0): its distances tie; raise ",
          options.radius ? "the radius" : "k");
  return settled;
}

inline std::vector<local_reading> read_all(const neighborhoods& hoods,
                                           const neighborhood_loop& loop,
                                           const neighborhood_reader& reader, bool smooth,
                                           const run_options& run) {
  std::vector<local_reading> readings(hoods.size());
  explaining_memory(patch_memory(hoods.k(), run), [&] {
    loop([&](const neighborhood& hood) { readings[hood.center] = reader(hood); });
  });
  std::vector<local_reading> settled(hoods.size());
  parallel_for(hoods.size(), 1024, run, "smoothing", [&](std::size_t i) {
    settled[i] = settle_point(hoods, i, readings, reader.options, smooth);
  });
  return settled;
}

inline void add_axes(const dataset& data, const neighborhood_loop& loop,
                     const std::optional<wide_flats>& flats, const local_options& options,
                     local_estimate& result, const run_options& run) {
  const provenance& origin = data.origin();
  const axes_writer writer(data, options, result);
  loop([&](neighborhood hood) {
    const std::size_t row = origin.row_of_point[hood.center];
    const wide_flat* flat = flats ? flats->of(hood.center) : nullptr;
    if (!flat) hood.near = hood.near.first(result.rows[row].k);
    writer.write(row, hood.center, flat ? flat->members : hood.members(), nested(run, run.seed));
  });
  for (std::size_t row = 0; origin.first_copy && row < origin.rows; ++row)
    if ((*origin.first_copy)[row] != row) writer.copy((*origin.first_copy)[row], row);
}

}  // namespace detail

GRAPHDIM_INLINE local_estimate local_dimensions(const data_source& source,
                                                const local_options& options,
                                                const run_options& run) {
  using namespace detail;
  check_options(options);
  method_info method{"local", needs::graph, reads::distances};
  const dataset data = begin_estimate(method, source, fewest_neighbors + 1, run);
  check_axes(data, options);
  const bool automatic = options.estimator == local_method::automatic && !options.method;
  const bool has_shape = data.offers().covers(needs::patches);
  const local_method estimator = automatic && !has_shape ? local_method::mle : options.estimator;
  require_valid(has_shape || reads_distances_alone(estimator) || options.method, estimator,
                data.description());

  const bool chooses_k = automatic && !options.k && !options.radius;
  const std::size_t k =
      options.radius ? smoothed_neighbors : options.k.value_or(options.default_k());
  const std::size_t wanted = chooses_k || options.radius ? std::min(k, data.max_neighbors()) : k;
  const bool is_users_k = options.k && !options.radius;
  const auto hoods =
      find_neighborhoods(method, data, {wanted, is_users_k ? k : checked_neighbors}, run);
  const bool reads_patches = !options.method && !reads_distances_alone(estimator);
  const patch_source patches(data, reads_patches ? hoods.k() : 0, run);
  constexpr std::size_t k_without_shape = 32;  // there is nothing to choose the size by
  patch_choice choice{chooses_k ? std::min(hoods.k(), k_without_shape) : hoods.k()};
  if (automatic && has_shape && !options.radius) choice = choose_patch_size(hoods, patches, run);
  if (is_users_k) choice.k = k;

  const neighborhood_loop loop =
      own_neighborhoods(data, hoods.graph.nearest(choice.k), options, run);
  std::vector<local_reading> readings =
      read_all(hoods, loop, {patches, options, estimator, nested(run, run.seed), choice.curved},
               options.smooth.value_or(automatic), run);
  std::optional<wide_flats> flats;
  std::size_t on_scan_lines = 0;
  // Under a time window, a wide neighbourhood would be no sample of independent points.
  const auto columns =
      data.max_neighbors() + 1 == data.size() ? euclidean_columns(data) : std::nullopt;
  if (chooses_k && columns) {
    flats.emplace(data, *columns, run);
    see_through_noise(*flats, hoods.graph, choice.k, readings, run);
    on_scan_lines = join_scan_lines(*flats, hoods.graph, readings, run);
  }

  std::vector<double> values(readings.size());
  std::vector<local_point> by_point(readings.size());
  for (std::size_t i = 0; i < readings.size(); ++i) {
    values[i] = readings[i].value;
    by_point[i] = point_of(readings[i], data.origin().unit);
  }
  local_estimate result{.rows = in_row_order(data.origin(), by_point),
                        .k = options.radius ? 0 : choice.k,
                        .median = interpolated_quantile(std::move(values), 0.5)};
  method.assumes.random_spacing =
      reads_distances_alone(estimator) || estimator == local_method::tle || choice.curved;
  const neighborhoods used{data, hoods.graph.nearest(choice.k), hoods.searched,
                           chooses_k ? choice.k : wanted};
  record_use(finish_estimate(method, used, {.value = result.median}), result);
  if (options.radius) record_sizes(options, result);
  if (on_scan_lines > 0) {
    result.notes.push_back(
        {"scan-lines", text("Points on lines that run side by side, which were read as the surface "
                            "that they cover: ",
                            on_scan_lines, ". Give k to read them as lines.")});
  }
  if (wants_axes(options)) add_axes(data, loop, flats, options, result, run);
  if (options.parts) label_parts(source, data, result, run);
  return result;
}

}  // namespace graphdim
