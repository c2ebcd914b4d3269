#pragma once

#include <cstdint>
#include <functional>
#include <graphdim/core/config.hpp>
#include <string_view>

namespace graphdim {

struct progress {
  std::string_view stage;  ///< What is being done, such as "neighbours".
  double fraction = 0;     ///< How much of that stage is done, from 0 to 1.
};

/// `general` sends every search through nanoflann. The results are the same.
enum class search_path { automatic, general };

/// The widest vectors that the kernels may use. The results are the same.
enum class instruction_set { portable, avx2, avx512, best };

/// How a call runs. Of these, only the seed can change a result.
struct run_options {
  /// 0 uses every core that the process may: see `thread_count`.
  int threads = 0;
  std::uint64_t seed = 0;
  /// Called on the calling thread only. Return false to stop: the call then throws `cancelled`.
  std::function<bool(const progress&)> on_progress{};
  search_path search = search_path::automatic;
  instruction_set instructions = instruction_set::best;
};

namespace detail {

/// The options for work inside a parallel loop, which already owns the threads and the callback.
inline run_options nested(const run_options& run, std::uint64_t seed) {
  return {.threads = 1, .seed = seed, .search = run.search, .instructions = run.instructions};
}

}  // namespace detail
}  // namespace graphdim
