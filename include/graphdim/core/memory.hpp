#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <limits>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace graphdim::detail {

/// Such as "3.2 GB".
inline std::string bytes_in_words(double bytes) {
  const auto in = [&](double unit) { return std::round(10 * bytes / unit) / 10; };
  return bytes < 1e9 ? text(in(1e6), " MB") : text(in(1e9), " GB");
}

/// Returns `allocate()`, which takes `bytes` of memory, or throws `out_of_memory` with that size.
/// Count `bytes` in double, where a product of sizes cannot wrap round.
template <class Allocate>
auto allocating(double bytes, const Allocate& allocate) {
  try {
    if (bytes < static_cast<double>(std::numeric_limits<std::ptrdiff_t>::max())) return allocate();
    throw std::bad_alloc();
  } catch (const std::bad_alloc&) {
    throw out_of_memory(text("out of memory: one array needed ", bytes_in_words(bytes)), bytes);
  }
}

inline constexpr std::size_t huge_page = std::size_t{1} << 21U;

/// Call before the first write. Fresh memory comes several times as fast in huge pages, and
/// scattered reads of it miss the address cache less.
inline void ask_for_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, start, bytes)) madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

/// `rows` times `columns` zeros. Throws `out_of_memory`.
template <class Value>
std::vector<Value> filled_array(std::size_t rows, std::size_t columns = 1) {
  std::vector<Value> values;
  allocating(real(rows) * real(columns) * real(sizeof(Value)),
             [&] { values.reserve(rows * columns); });
  if constexpr (!std::is_same_v<Value, bool>)
    ask_for_huge_pages(values.data(), rows * columns * sizeof(Value));
  values.resize(rows * columns);
  return values;
}

}  // namespace graphdim::detail
