#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/local/axes.hpp>
#include <graphdim/estimators/local/reader.hpp>
#include <graphdim/inputs/detail/metric_frame.hpp>
#include <graphdim/inputs/detail/table_cleaner.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// The dimension at points that are not the cloud's.

namespace graphdim {
namespace detail {

/// The default is `mle`: the shape of a neighbourhood says little of how far from it a query lies.
inline local_options for_queries(local_options options) {
  check_options(options);
  require<option_error>(!options.smooth.value_or(false) && !options.parts,
                        "smooth and parts are for a cloud's own rows, not for queries");
  if (options.estimator == local_method::automatic && !options.method)
    options.estimator = local_method::mle;
  return options;
}

/// A copy of a query is at least this many times nearer than any other point.
inline constexpr double copy_gap = 100;

/// The distinct reference points in random order, and after them every query.
struct joined_points {
  dataset data;
  std::size_t references;
};

inline joined_points join(const point_source& reference, const point_source& queries,
                          const metric_options& metric, const run_options& run) {
  require(reference.rows() > fewest_neighbors, "local needs at least ", fewest_neighbors + 1,
          " reference points, but there are ", reference.rows());
  refuse_distance_matrix(reference);
  const metric_frame frame(reference, metric, run);
  const point_source known = frame.placed(reference);
  const point_source asked = frame.placed(queries);
  // A dataset's own points will not do: a query may differ in a column that they lack.
  provenance origin = find_distinct_points(known, max_rows, run).origin;
  std::vector<point_index>& rows = origin.row_of_point;
  const std::size_t count = rows.size();
  rows.resize(count + queries.rows());
  std::iota(rows.begin() + static_cast<std::ptrdiff_t>(count), rows.end(), 0);
  const auto read = [&](std::size_t i, std::span<double> out) {
    try {
      (i < count ? known : asked).read(rows[i], out);
    } catch (const data_error& failure) {
      fail("in the queries, ", failure.what());  // the reference has been checked
    }
  };
  const point_block both = point_source::from_rows(rows.size(), known.columns(),
                                                   known.fits_float() && asked.fits_float(), read)
                               .block(run);
  origin.unit = 1;
  origin.varying_columns.resize(origin.columns);
  std::iota(origin.varying_columns.begin(), origin.varying_columns.end(), 0);
  return {{frame.space_of(both), std::move(origin)}, count};
}

inline neighborhood_loop query_neighborhoods(const joined_points& joined,
                                             const local_options& options, const run_options& run) {
  return [&joined, &options, &run](const auto& visit) {
    const dataset& data = joined.data;
    const point_block points = data.given_columns().value();
    const auto is_copy = [&](std::size_t query, std::span<const double> r) {
      if (r[0] > r[1] / copy_gap) return false;
      double size = 0;
      for (std::size_t c = 0; c < points.columns(); ++c) size += std::abs(points(query, c));
      return r[0] <= 0x1p-23 * size;  // the last bit of a float, in any norm
    };
    const std::size_t k = options.k.value_or(options.default_k());
    const std::size_t most = options.radius && !options.k ? joined.references : k;
    const list_reader read = [&](point_index query, near_points near, bool is_last) {
      if (!is_last && near.distances.back() <= options.radius.value_or(0)) return false;
      neighborhood hood{query, near, {}};
      if (is_copy(query, near.distances)) hood = {query, near.without_first(), near.points[0]};
      const std::size_t within =
          count_within(hood.near.distances, options.radius.value_or(unbounded));
      hood.near = hood.near.first(std::min(most, within));
      visit(hood);
      return true;
    };
    std::vector<point_index> queries(data.size() - joined.references);
    std::iota(queries.begin(), queries.end(), static_cast<point_index>(joined.references));
    search_widening(data, std::move(queries), joined.references, options.radius ? 48 : k, most, run,
                    read);
  };
}

/// A query whose neighbours are all equally far has no finite value. It must not cost the others
/// theirs, and it is as unusual as a query can be.
inline local_point query_point(local_reading reading) {
  if (!(reading.value < highest_local_value)) {
    reading.value = highest_local_value;
    reading.interval = {0, highest_local_value};
  }
  return point_of(reading, 1);
}

inline void finish_queries(const local_options& options, local_estimate& result) {
  result.points = result.rows.size();
  std::vector<double> values(result.points);
  std::ranges::transform(result.rows, values.begin(), &local_point::value);
  const auto tied = std::ranges::count(values, highest_local_value);
  result.median = interpolated_quantile(std::move(values), 0.5);
  record_sizes(options, result);
  if (tied == 0) return;
  result.notes.push_back(
      {"tied-distances",
       "The neighbours of some queries are all equally far, so those were given the value 1e9."});
}

/// Other libraries leave a query's copy at a small distance. The first neighbour is taken for one
/// if chance would put a point that near less than once in ten million times.
inline bool begins_with_copy(std::span<const double> r) {
  return r.size() > 2 && r[0] < r[1] / copy_gap &&
         std::pow(r[0] / r[1], mle_dimension(r.subspan(1), /*unbiased=*/false)) < 1e-7;
}

}  // namespace detail

GRAPHDIM_INLINE local_estimate local_dimensions_at(const point_source& reference,
                                                   const point_source& queries,
                                                   const local_options& given,
                                                   const metric_options& metric,
                                                   const run_options& run) {
  using namespace detail;
  const local_options options = for_queries(given);
  require(queries.rows() > 0, "there are no queries");
  const joined_points joined = join(reference, queries, metric, run);
  const dataset& data = joined.data;
  const std::size_t least =
      options.radius ? fewest_neighbors : options.k.value_or(fewest_neighbors);
  require(joined.references > least, "local needs at least ", least + 1,
          " distinct reference points with these options, but there are ", joined.references);
  require_valid(data.offers().covers(needs::patches) || reads_distances_alone(options.estimator) ||
                    options.method,
                options.estimator, data.description());
  check_axes(data, options);

  local_estimate result{.rows = std::vector<local_point>(queries.rows()),
                        .columns = reference.columns(),
                        .rows_used = joined.references,
                        .duplicates = data.origin().duplicates};
  const neighborhood_loop loop = query_neighborhoods(joined, options, run);
  const patch_source patches(data);
  const neighborhood_reader reader{patches, options, options.estimator, nested(run, run.seed)};
  loop([&](const neighborhood& hood) {
    result.rows[hood.center - joined.references] = query_point(reader(hood));
  });
  add_note(result.notes, duplicates_caution(data.origin()));
  finish_queries(options, result);
  if (!wants_axes(options)) return result;
  const axes_writer writer(data, options, result);
  loop([&](const neighborhood& hood) {
    writer.write(hood.center - joined.references, hood.center, hood.members(), reader.run);
  });
  return result;
}

GRAPHDIM_INLINE local_estimate local_dimensions_from_neighbors(
    const point_source& distances, const local_options& given, const neighbor_table_options& form,
    const std::optional<point_source>& indices, const run_options& run) {
  using namespace detail;
  const local_options options = for_queries(given);
  const std::string input = "the distances to neighbours alone";
  require<unsupported_input>(!options.method && !wants_axes(options),
                             "methods, eigenvalues and axes are not valid for ", input);
  require_valid(reads_distances_alone(options.estimator), options.estimator, input);
  require(options.radius || options.k.value_or(0) <= distances.columns(), "k is ",
          options.k.value_or(0), ", but the table has ", distances.columns(), " neighbours a row");
  const table_cleaner table(
      read_table(distances, indices ? &*indices : nullptr, form.squared, true, run), true,
      form.self_column);

  const std::size_t most = options.k.value_or(options.radius ? max_rows : options.default_k());
  local_estimate result{.rows = std::vector<local_point>(table.rows())};
  parallel_chunks(table.rows(), 1024, run, "estimating", [&](loop_chunk share) {
    table_cleaner::list neighbors;
    std::vector<double> lengths;
    for (std::size_t row = share.begin; row < share.end; ++row) {
      table.read(row, neighbors);
      lengths.resize(neighbors.size());
      std::ranges::transform(neighbors, lengths.begin(), &table_cleaner::list::value_type::first);
      std::span<const double> r = lengths;
      while (begins_with_copy(r)) r = r.subspan(1);
      require(r.size() >= fewest_neighbors, "row ", row, " (counted from 0) of the table has ",
              r.size(), " neighbours that are not its copies, but local needs ", fewest_neighbors);
      r = r.first(std::min(most, count_within(r, options.radius.value_or(unbounded))));
      local_reading reading = read_distances(options.estimator, r, unbounded);
      reading.radius = r.back();
      result.rows[row] = query_point(reading);
    }
  });
  finish_queries(options, result);
  return result;
}

}  // namespace graphdim
