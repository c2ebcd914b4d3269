#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <graphdim/core/error.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/core/worker_thread.hpp>
#include <list>
#include <string_view>
#include <thread>
#include <vector>

namespace graphdim::detail {

inline std::size_t thread_count(const run_options& run) {
  require(run.threads >= 0, "threads is ", run.threads, "; pass a count, or 0 for every core");
  if (run.threads > 0) return static_cast<std::size_t>(run.threads);
  return std::max(1U, std::thread::hardware_concurrency());
}

/// Throws `cancelled` if the callback asks for it.
inline void report(const run_options& run, std::string_view stage, double fraction) {
  if (run.on_progress && !run.on_progress({stage, fraction})) throw cancelled();
}

/// One share of a parallel loop. `worker` is below `thread_count`, to index scratch space.
struct chunk {
  std::size_t begin, end, worker;
};

/// Runs `body` over [0, count) in chunks of `grain`. The chunks do not depend on the thread count,
/// and neither does the exception that comes out: it is that of the first chunk that threw.
inline void parallel_chunks(std::size_t count, std::size_t grain, const run_options& run,
                            std::string_view stage, const std::function<void(chunk)>& body) {
  struct failure {
    std::size_t chunk_index;
    std::exception_ptr exception;
  };
  const std::size_t chunks = (count + grain - 1) / grain;
  const std::size_t workers = std::clamp<std::size_t>(chunks, 1, thread_count(run));
  std::vector<failure> failures(workers, {chunks, nullptr});
  std::atomic<std::size_t> next = 0;

  const auto work = [&](std::size_t worker) {
    for (std::size_t i = next++; i < chunks; i = next++) {
      try {
        if (worker == 0) report(run, stage, static_cast<double>(i) / static_cast<double>(chunks));
        body({i * grain, std::min(count, (i + 1) * grain), worker});
      } catch (...) {
        failures[worker] = {i, std::current_exception()};
        next = chunks;
      }
    }
  };
  {
    std::list<worker_thread> others;
    for (std::size_t worker = 1; worker < workers; ++worker)
      others.emplace_back([&work, worker] { work(worker); });
    work(0);
  }
  const auto first = std::ranges::min_element(failures, {}, &failure::chunk_index);
  if (first->exception) std::rethrow_exception(first->exception);
  report(run, stage, 1);
}

/// Calls `body(i)` for each i in [0, count).
template <class Body>
void parallel_for(std::size_t count, std::size_t grain, const run_options& run,
                  std::string_view stage, const Body& body) {
  parallel_chunks(count, grain, run, stage, [&](chunk share) {
    for (std::size_t i = share.begin; i < share.end; ++i) body(i);
  });
}

}  // namespace graphdim::detail
