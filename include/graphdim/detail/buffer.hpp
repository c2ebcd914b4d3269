#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/memory.hpp>
#include <memory>
#include <new>
#include <span>

namespace graphdim::detail {

inline constexpr std::size_t cache_line = 64;

/// Uninitialised memory that starts on a cache line, and that its copies share. The reference
/// counting stays out of line, or it would add seconds to a user's build.
class shared_memory {
 public:
  shared_memory() = default;
  /// Throws `out_of_memory`.
  [[gnu::noinline]] shared_memory(std::size_t count, std::size_t bytes_each) {
    const std::size_t bytes = count * bytes_each;
    const std::size_t alignment = bytes >= huge_page ? huge_page : cache_line;
    std::size_t space = bytes + alignment;
    allocating(real(count) * real(bytes_each), [&] { owner_.reset(new std::byte[space]); });
    start_ = owner_.get();
    std::align(alignment, bytes, start_, space);
    ask_for_huge_pages(start_, bytes);
  }
  [[gnu::noinline]] shared_memory(const shared_memory& other) noexcept = default;
  [[gnu::noinline]] shared_memory& operator=(const shared_memory& other) noexcept = default;
  [[gnu::noinline]] ~shared_memory() = default;

  void* start() const { return start_; }
  bool is_shared() const { return owner_.use_count() > 1; }

 private:
  std::shared_ptr<std::byte[]> owner_;
  void* start_ = nullptr;
};

/// An array of plain values. Like a pointer, its copies share the values.
template <class Value>
class buffer {
 public:
  buffer() = default;
  explicit buffer(std::size_t size) : memory_(size, sizeof(Value)), size_(size) {}
  [[gnu::noinline]] buffer(std::size_t size, Value value) : buffer(size) {
    std::fill_n(data(), size, value);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value* data() const { return static_cast<Value*>(memory_.start()); }
  Value* begin() const { return data(); }
  Value* end() const { return data() + size_; }
  Value& operator[](std::size_t i) const { return data()[i]; }
  const shared_memory& memory() const { return memory_; }

 private:
  shared_memory memory_;
  std::size_t size_ = 0;
};

/// Starts loading this place into the cache.
inline void prefetch([[maybe_unused]] const void* place) {
#ifdef __GNUC__
  __builtin_prefetch(place);
  asm volatile("");  // or g++ finds that the caller has no effect, and drops it
#endif
}

/// Expects at least one value.
template <class Value>
void prefetch(std::span<Value> values) {
  for (std::size_t i = 0; i < values.size(); i += cache_line / sizeof(Value)) prefetch(&values[i]);
  prefetch(&values.back());
}

}  // namespace graphdim::detail
