#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/plans/detail/stored_rows.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/selected_rows.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The most distinct rows that the plan will use, or nothing if it has to see them all.
inline std::optional<std::size_t> rows_needed(const named_cloud& cloud, const estimate_plan& plan) {
  const geometry_options& geometry = plan.geometry;
  if (plan.table || !cloud.labels.empty() || geometry.input != input_kind::points ||
      geometry.time_window || !geometry.embed.empty())
    return std::nullopt;
  std::size_t needed = 1;
  for (const method_call& call : plan.calls) {
    if (!find_method(call.name).samples_rows) return std::nullopt;
    needed = std::max(needed, parse_options<estimate_options>(call.options).max_rows);
  }
  return needed;
}

/// One random index from each of `count` equal stretches of 0, ..., `population` - 1.
inline std::vector<std::size_t> spread_over(std::size_t population, std::size_t count,
                                            random_source& random) {
  std::vector<std::size_t> chosen(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * population / count;
    chosen[i] = first + random.below((i + 1) * population / count - first);
  }
  return chosen;
}

/// Up to `count` rising rows, from as few blocks as hold them. Twenty blocks are the least, so that
/// what differs between blocks can show.
inline std::vector<point_index> rows_in_blocks(std::size_t rows, std::size_t block_rows,
                                               std::size_t count, random_source& random) {
  constexpr std::size_t least_blocks = 20;
  const std::size_t blocks = (rows + block_rows - 1) / block_rows;
  const std::size_t used = std::min(blocks, std::max(least_blocks, count / block_rows + 1));
  const std::vector<std::size_t> chosen = spread_over(blocks, used, random);
  const std::size_t last_size = std::min(block_rows, rows - chosen.back() * block_rows);
  const std::size_t held = (used - 1) * block_rows + last_size;
  std::vector<point_index> sample;
  for (const std::size_t i : spread_over(held, std::min(count, held), random))
    sample.push_back(
        static_cast<point_index>(chosen[i / block_rows] * block_rows + i % block_rows));
  return sample;
}

/// Whether nearest neighbours share a block more often than by chance, as in a trajectory or a
/// file that is sorted by class. A few blocks are then no fair sample.
inline bool blocks_differ(const dataset& probe, const std::vector<point_index>& rows,
                          std::size_t block_rows, const run_options& run) {
  const neighbor_graph nearest = probe.neighbors(1, run);
  std::vector<std::size_t> block_of;
  for (const point_index i : probe.origin().row_of_point) block_of.push_back(rows[i] / block_rows);
  double shared = 0;
  double by_chance = 0;
  for (std::size_t i = 0; i < probe.size(); ++i) {
    shared += block_of[i] == block_of[nearest.neighbors(i)[0]] ? 1 : 0;
    by_chance += (static_cast<double>(std::ranges::count(block_of, block_of[i])) - 1) /
                 real(probe.size() - 1);
  }
  constexpr double standard_errors = 5;
  return shared > by_chance + standard_errors * std::sqrt(by_chance + 1);
}

inline point_source fetch_rows(const named_cloud& stored, const std::vector<point_index>& rows) {
  if (!stored.storage->fetch) return select_rows(stored.points, rows);
  point_source fetched = stored.storage->fetch(rows);
  require(fetched.rows() == rows.size(), "the storage gave ", fetched.rows(), " rows for the ",
          rows.size(), " that were asked for");
  return fetched;
}

/// Throws at a NaN or an infinity, with the number that its row has in the storage.
inline void check_fetched(const named_cloud& stored, const point_source& fetched,
                          const std::vector<point_index>& rows) {
  sparse_row entries;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    try {
      fetched.read_non_zeros(i, entries);
    } catch (const data_error&) {
      stored.points.read_non_zeros(rows[i], entries);
      throw;
    }
  }
}

inline named_cloud sampled_cloud(named_cloud cloud, point_source fetched,
                                 std::vector<point_index> rows) {
  cloud.notes.push_back(
      {"sampled-storage",
       text("Read only ", wording::grouped(rows.size()), " of the ",
            wording::grouped(cloud.points.rows()),
            " stored rows, spread over the whole. Duplicates and steps between rows are counted "
            "among those, and the others were not checked.")});
  cloud.points = std::move(fetched);
  cloud.restate = [restate = cloud.restate, rows = std::move(rows)](note remark) {
    if (remark.row) remark = note_on_row(remark.code, rows[*remark.row], remark.predicate);
    return restate ? restate(std::move(remark)) : remark;
  };
  return cloud;
}

GRAPHDIM_INLINE named_cloud load_rows(const named_cloud& stored, const estimate_plan& plan,
                                      const run_options& run) {
  constexpr std::size_t probed_points = 2000;
  constexpr std::size_t least_saving = 4;  // a smaller one is not worth an answer that differs
  named_cloud cloud = stored;
  cloud.storage.reset();
  const std::size_t total = stored.points.rows();
  const std::size_t needed = std::min(total, rows_needed(stored, plan).value_or(total));
  std::size_t block_rows = std::max<std::size_t>(1, stored.storage->block_rows);
  random_source random(run.seed);

  // A quarter more than is needed allows for duplicates.
  for (std::size_t count = needed + needed / 4; least_saving * count < total;) {
    std::vector<point_index> rows = rows_in_blocks(total, block_rows, count, random);
    point_source fetched = fetch_rows(stored, rows);
    check_fetched(stored, fetched, rows);
    const std::size_t distinct = classify_rows(fetched, run).distinct.size();
    if (distinct < std::max<std::size_t>(needed, 2)) {
      count *= least_saving;
    } else if (block_rows > 1 &&
               blocks_differ(dataset(fetched, run, probed_points), rows, block_rows, run)) {
      block_rows = 1;
    } else {
      return sampled_cloud(std::move(cloud), std::move(fetched), std::move(rows));
    }
  }
  if (stored.storage->fetch) cloud.points = fetch_rows(stored, first_indices(total));
  return cloud;
}

}  // namespace graphdim::detail
