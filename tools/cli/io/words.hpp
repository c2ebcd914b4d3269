#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Small pieces of messages.

namespace graphdim::cli {

using detail::fail;
using detail::require;
using detail::text;

/// Arguments that could not work with any input. The command exits with status 2.
class usage_error : public std::runtime_error {
 public:
  template <class... Parts>
  explicit usage_error(const Parts&... message) : std::runtime_error(text(message...)) {}
};

/// "1,234,567".
std::string grouped(std::size_t count);
/// "1 row", "2,500 rows".
std::string counted(std::size_t count, std::string_view noun);
/// With that many digits after the point.
std::string fixed(double value, int digits);
/// The shortest digits that read back as the same number.
std::string shortest(double value);
/// A user's text in quotes, cut short if it is long.
std::string in_quotes(std::string_view words);
/// "a, b and c", with a count in place of all but the first few.
std::string listed(const std::vector<std::string>& items);
/// Without the control characters that a terminal would obey.
std::string printable(std::string_view words);

std::vector<std::string_view> split(std::string_view list, char separator);
std::string_view trimmed(std::string_view words);
std::string lower_case(std::string_view words);
/// Ignores letter case. Expects lower-case choices.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);

}  // namespace graphdim::cli
