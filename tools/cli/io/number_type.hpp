#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>

// How binary files store a number.

namespace graphdim::cli {

/// Reads a number that need not be aligned.
template <class Stored>
double load_native(const char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

enum class number_kind { real, brain_float, signed_integer, unsigned_integer };

struct number_type {
  std::size_t size = sizeof(double);
  bool fits_float = false;  ///< Whether float holds every value.
  double (*load)(const char*) = load_native<double>;
  /// Gives every digit of an integer, where `load` would round. Null for other kinds.
  std::string (*spell_integer)(const char*) = nullptr;
};

/// Empty if there is no such type. `size` is in bytes.
std::optional<number_type> find_number_type(number_kind kind, std::size_t size, std::endian order);

}  // namespace graphdim::cli
