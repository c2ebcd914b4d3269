#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <string>
#include <string_view>
#include <vector>

// Numbers and names as graphdim writes them for people, whatever the program's locale.

namespace graphdim::wording {

/// Joins anything that a stream can print.
using detail::text;

/// "1,234,567".
std::string grouped(std::size_t count);
/// "1 row", "2,500 rows".
std::string counted(std::size_t count, std::string_view noun);
/// With that many digits after the point.
std::string fixed(double value, int digits);
/// The shortest digits that read back as the same number.
std::string shortest(double value);
/// Three significant digits, or a whole number from 1,000 on.
std::string rounded(double value);
/// A share from 0 to 1 as "42%". Only none and all are "0%" and "100%".
std::string percent(double share);

/// A user's text in quotes, cut short if it is long.
std::string in_quotes(std::string_view words);
/// Without the control characters that a terminal would obey.
std::string printable(std::string_view words);
/// "a, b and c", with a count in place of all but the first few.
std::string listed(const std::vector<std::string>& items);
/// The pieces between separators, empty ones too. They point into `list`.
std::vector<std::string_view> split(std::string_view list, char separator);

/// "a, b, c".
std::string joined(const auto& items, std::string_view separator = ", ") {
  std::string all;
  std::string_view before;
  for (const auto& item : items) {
    all.append(before).append(item);
    before = separator;
  }
  return all;
}

/// How two names compare when each run of digits is read as a number: layer_2 precedes layer_10.
struct name_order {
  bool precedes = false;
  bool by_number = false;  ///< Whether they first differ in a number.
};
name_order compare_names(std::string_view a, std::string_view b);

}  // namespace graphdim::wording

#ifndef GRAPHDIM_COMPILED
#include <graphdim/core/wording.ipp>
#endif
