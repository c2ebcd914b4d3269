#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <graphdim/core/parallel.hpp>
#include <graphdim/plans/stack.hpp>
#include <numeric>
#include <optional>

namespace graphdim {
namespace detail {

/// Runs `work` on another thread, so that this one can call `poll` until all of it is done. If
/// `poll` throws, `stop` is set and the work is waited for.
inline void while_polling(const std::function<void()>& work, const std::function<void()>& poll,
                          std::atomic<bool>& stop) {
  std::future<void> result = std::async(std::launch::async, work);
  try {
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) poll();
  } catch (...) {
    stop = true;
    throw;
  }
  result.get();
}

/// Whether a cloud should have every thread to itself: it would hold up the end, it is one of a few
/// too many for whole rounds, or a copy of one so large for each thread would take too much memory.
inline bool runs_alone(std::size_t size, std::size_t size_left, std::size_t clouds_left,
                       std::size_t workers) {
  constexpr std::size_t most_numbers = std::size_t{1} << 23U;
  constexpr double most_shares = 1.5;
  const std::size_t odd = clouds_left % workers;
  return workers == 1 || (odd > 0 && odd * odd <= workers) || size > most_numbers ||
         real(size) > most_shares * real(size_left) / real(workers);
}

GRAPHDIM_INLINE void across_clouds(
    std::span<const std::size_t> sizes, const run_options& run,
    const std::function<void(std::size_t, const run_options&)>& work) {
  if (sizes.size() == 1) return work(0, run);
  const std::size_t threads = thread_count(run);
  const std::size_t total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  std::vector<point_index> largest_first = first_indices(sizes.size());
  std::ranges::stable_sort(largest_first, std::greater(), [&](point_index i) { return sizes[i]; });

  std::atomic<std::size_t> done = 0;
  const auto poll = [&] {
    report_progress(run, "clouds", total > 0 ? real(done) / real(total) : 0);
  };
  run_options each = run;
  each.on_progress = [&](const progress& /*state*/) {
    poll();
    return true;
  };
  std::span<const point_index> left = largest_first;
  const auto workers = [&] { return std::min(threads, left.size()); };
  for (; !left.empty() && runs_alone(sizes[left[0]], total - done, left.size(), workers());
       left = left.subspan(1)) {
    poll();
    work(left[0], each);
    done += sizes[left[0]];
  }

  if (!left.empty()) {
    std::atomic<bool> stop = false;
    each.threads = static_cast<int>(threads / workers());
    each.on_progress = [&](const progress& /*state*/) { return !stop; };
    const auto side_by_side = [&] {
      parallel_for(left.size(), 1, {.threads = run.threads}, "clouds", [&](std::size_t i) {
        if (stop) throw cancelled();
        work(left[i], each);
        done += sizes[left[i]];
      });
    };
    poll();
    if (run.on_progress) {
      while_polling(side_by_side, poll, stop);
    } else {
      side_by_side();
    }
  }
  report_progress(run, "clouds", 1);
}

GRAPHDIM_INLINE std::vector<std::size_t> sizes_of(std::span<const named_cloud> clouds) {
  std::vector<std::size_t> sizes;
  for (const named_cloud& cloud : clouds)
    sizes.push_back(cloud.points.rows() * cloud.points.columns());
  return sizes;
}

inline std::size_t size_of(const data_source& source) {
  if (const point_source* points = source.points()) return points->rows() * points->columns();
  const dataset data = source.prepare({});
  return data.size() * std::max<std::size_t>(1, data.origin().columns);
}

GRAPHDIM_INLINE std::vector<estimate_outcome> estimate_stacked(
    std::span<const stacked_cloud> clouds, const method_call& call, const run_options& run) {
  const method& chosen = find_method(call.name);
  chosen.options(call.options);
  std::vector<std::size_t> sizes(clouds.size());
  for (std::size_t i = 0; i < clouds.size(); ++i)
    failure_of([&] { sizes[i] = size_of(clouds[i].open()); });
  std::vector<estimate_outcome> outcomes(clouds.size());
  across_clouds(sizes, run, [&](std::size_t i, const run_options& share) {
    outcomes[i] = attempt(clouds[i].name,
                          [&] { return chosen.estimate(clouds[i].open(), call.options, share); });
  });
  return outcomes;
}

}  // namespace detail

GRAPHDIM_INLINE std::vector<std::vector<plan_outcome>> estimate_stack(
    std::span<const named_cloud> clouds, const estimate_plan& plan, const run_options& run) {
  detail::check_plan(plan);
  std::vector<std::vector<plan_outcome>> outcomes(clouds.size());
  detail::across_clouds(detail::sizes_of(clouds), run,
                        [&](std::size_t i, const run_options& share) {
                          outcomes[i] = run_plan(clouds[i], plan, share);
                        });
  return outcomes;
}

}  // namespace graphdim
