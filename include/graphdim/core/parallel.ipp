#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <graphdim/core/cpu_limits.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <thread>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE std::size_t thread_count(const run_options& run) {
  detail::require<option_error>(run.threads >= 0, "threads is ", run.threads,
                                "; pass a count, or 0 for every core");
  return run.threads > 0 ? static_cast<std::size_t>(run.threads) : detail::usable_cores();
}

GRAPHDIM_INLINE void detail::run_chunks(std::size_t count, std::size_t grain,
                                        const run_options& run, std::string_view stage,
                                        function_ref<void(loop_chunk)> body) {
  struct failure {
    std::size_t chunk_index;
    std::exception_ptr exception;
  };
  require<option_error>(grain > 0, "a parallel loop needs a grain of at least 1");
  const std::size_t chunks = count / grain + (count % grain > 0 ? 1 : 0);
  const std::size_t workers = std::clamp<std::size_t>(chunks, 1, thread_count(run));
  std::vector<failure> failures(workers, {chunks, nullptr});
  std::atomic<std::size_t> next = 0;

  const auto work = [&](std::size_t worker) {
    for (std::size_t i = next++; i < chunks; i = next++) {
      try {
        if (worker == 0) report_progress(run, stage, real(i) / real(chunks));
        body({i * grain, std::min(count, (i + 1) * grain), worker});
      } catch (...) {
        failures[worker] = {i, std::current_exception()};
        next = chunks;
      }
    }
  };
  std::vector<std::thread> others(workers - 1);
  for (std::size_t worker = 1; worker < workers; ++worker) {
    try {
      others[worker - 1] = std::thread(work, worker);
    } catch (const std::exception&) {
      break;  // The system allows no more threads. Those that started share all the chunks.
    }
  }
  work(0);
  for (std::thread& other : others)
    if (other.joinable()) other.join();

  const auto first = std::ranges::min_element(failures, {}, &failure::chunk_index);
  if (first->exception) std::rethrow_exception(first->exception);
  report_progress(run, stage, 1);
}

}  // namespace graphdim
