#include "io/number_type.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <graphdim/points/float16.hpp>
#include <type_traits>

namespace graphdim::cli {
namespace {

template <class Stored, bool Swapped>
Stored stored_at(const char* bytes) {
  std::array<char, sizeof(Stored)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if constexpr (Swapped) std::ranges::reverse(copy);
  Stored value;
  std::memcpy(&value, copy.data(), sizeof value);
  return value;
}

template <class Stored>
double load_swapped(const char* bytes) {
  return static_cast<double>(stored_at<Stored, true>(bytes));
}

template <class Stored, bool Swapped>
std::string spell_integer(const char* bytes) {
  return std::to_string(stored_at<Stored, Swapped>(bytes));
}

template <class Stored>
number_type type_of(bool swapped) {
  number_type type{.size = sizeof(Stored),
                   .fits_float = sizeof(Stored) <= 2 || std::is_same_v<Stored, float>,
                   .load = swapped ? load_swapped<Stored> : load_native<Stored>};
  if constexpr (std::is_integral_v<Stored>)
    type.spell_integer = swapped ? spell_integer<Stored, true> : spell_integer<Stored, false>;
  return type;
}

template <class... Stored>
std::optional<number_type> first_of_size(std::size_t size, bool swapped) {
  for (const number_type& type : {type_of<Stored>(swapped)...})
    if (type.size == size) return type;
  return std::nullopt;
}

}  // namespace

std::optional<number_type> find_number_type(number_kind kind, std::size_t size, std::endian order) {
  const bool swapped = order != std::endian::native;
  switch (kind) {
    case number_kind::real:
      return first_of_size<float16, float, double, long double>(size, swapped);
    case number_kind::brain_float:
      return first_of_size<bfloat16>(size, swapped);
    case number_kind::signed_integer:
      return first_of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(size, swapped);
    case number_kind::unsigned_integer:
      return first_of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(size,
                                                                                      swapped);
  }
  return std::nullopt;
}

}  // namespace graphdim::cli
