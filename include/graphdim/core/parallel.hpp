#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/error.hpp>
#include <graphdim/core/function_ref.hpp>
#include <graphdim/core/run_options.hpp>
#include <string_view>

namespace graphdim {

/// The most threads that a call with these options uses. For `threads = 0` it is the least of the
/// cores in the affinity mask, the cgroup's CPU quota and OMP_NUM_THREADS.
std::size_t thread_count(const run_options& run = {});

/// `run` with its thread count written out. The system may change the default at any time, so use
/// this for a loop whose scratch space is sized by the count.
inline run_options fix_thread_count(run_options run) {
  run.threads = static_cast<int>(thread_count(run));
  return run;
}

/// Calls the progress callback, if there is one. Throws `cancelled` if it returns false.
inline void report_progress(const run_options& run, std::string_view stage, double fraction) {
  if (run.on_progress && !run.on_progress({stage, fraction})) throw cancelled();
}

/// One share of a parallel loop. `worker` is below `thread_count`, to index scratch space.
struct loop_chunk {
  std::size_t begin, end, worker;
};

namespace detail {

/// Rows to a chunk of a loop that touches each coordinate once: about a megabyte of doubles.
inline std::size_t rows_per_chunk(std::size_t columns) { return 1 + (1U << 17U) / (columns + 1); }

void run_chunks(std::size_t count, std::size_t grain, const run_options& run,
                std::string_view stage, function_ref<void(loop_chunk)> body);

}  // namespace detail

/// Runs `body(loop_chunk)` over [0, count) in chunks of `grain`. The chunks do not depend on the
/// thread count, and neither does the exception that comes out: it is that of the first chunk that
/// threw.
template <class Body>
void parallel_chunks(std::size_t count, std::size_t grain, const run_options& run,
                     std::string_view stage, Body&& body) {
  detail::run_chunks(count, grain, run, stage, [&](loop_chunk share) { body(share); });
}

/// Calls `body(i)` for each i in [0, count).
template <class Body>
void parallel_for(std::size_t count, std::size_t grain, const run_options& run,
                  std::string_view stage, const Body& body) {
  detail::run_chunks(count, grain, run, stage, [&](loop_chunk share) {
    for (std::size_t i = share.begin; i < share.end; ++i) body(i);
  });
}

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/core/parallel.ipp>
#endif
