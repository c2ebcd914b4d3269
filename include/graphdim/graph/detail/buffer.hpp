#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <span>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace graphdim::detail {

/// Uninitialised memory that starts on a cache line. Large blocks ask for huge pages: a search
/// writes its result in scattered order, and would spend a fifth of its time on page faults.
inline std::shared_ptr<void> allocate(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{1} << 21U;
  const bool large = bytes >= 2 * huge_page;
  const std::size_t alignment = large ? huge_page : 64;
  std::size_t space = bytes + alignment;
  const std::shared_ptr<void> owner(::operator new(space), [](void* p) { ::operator delete(p); });
  void* start = owner.get();
  std::align(alignment, bytes, start, space);
#ifdef MADV_HUGEPAGE
  if (large) madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return {owner, start};
}

/// An array of plain values from `allocate`. Like a pointer, its copies share the values.
template <class Value>
class buffer {
 public:
  buffer() = default;
  explicit buffer(std::size_t size) : memory_(allocate(size * sizeof(Value))), size_(size) {}
  buffer(std::size_t size, Value value) : buffer(size) { std::fill_n(data(), size, value); }

  std::size_t size() const { return size_; }
  Value* data() const { return static_cast<Value*>(memory_.get()); }
  Value* begin() const { return data(); }
  Value* end() const { return data() + size_; }
  Value& operator[](std::size_t i) const { return data()[i]; }
  const std::shared_ptr<void>& memory() const { return memory_; }

 private:
  std::shared_ptr<void> memory_;
  std::size_t size_ = 0;
};

/// Starts loading `values` into the cache.
template <class Value>
void prefetch([[maybe_unused]] std::span<Value> values) {
#ifdef __GNUC__
  for (std::size_t i = 0; i < values.size(); i += 64 / sizeof(Value))
    __builtin_prefetch(&values[i]);
  __builtin_prefetch(&values.back());
#endif
}

}  // namespace graphdim::detail
