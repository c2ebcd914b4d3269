#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>

namespace graphdim {

/// A count that is `Default` until the user sets it, and knows whether they did. A method may lower
/// a default to fit a small sample, while a count that was asked for is met or refused.
template <std::size_t Default>
class defaulted {
 public:
  constexpr defaulted() = default;
  // NOLINTBEGIN(google-explicit-constructor): it stands in for a plain count
  constexpr defaulted(std::size_t count) : count_(count), is_default_(false) {}
  constexpr operator std::size_t() const { return count_; }
  // NOLINTEND(google-explicit-constructor)

  constexpr bool is_default() const { return is_default_; }

  constexpr defaulted& operator+=(std::size_t step) { return *this = count_ + step; }
  constexpr defaulted& operator-=(std::size_t step) { return *this = count_ - step; }
  constexpr defaulted& operator*=(std::size_t factor) { return *this = count_ * factor; }
  constexpr defaulted& operator/=(std::size_t divisor) { return *this = count_ / divisor; }
  constexpr defaulted& operator++() { return *this += 1; }

 private:
  std::size_t count_ = Default;
  bool is_default_ = true;
};

}  // namespace graphdim
