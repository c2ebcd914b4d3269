#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/wording.hpp>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Errors, and small tools for words.

namespace graphdim::cli {

using wording::counted, wording::fixed, wording::grouped, wording::in_quotes, wording::joined,
    wording::listed, wording::percent, wording::printable, wording::rounded, wording::shortest,
    wording::split, wording::text;

template <class... Parts>
[[noreturn]] void fail(const Parts&... message) {
  throw data_error(text(message...));
}

template <class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) fail(message...);
}

/// Runs `work`, and puts `name` before the message of any error.
template <class Work>
auto naming_errors(const std::string& name, const Work& work) {
  try {
    return work();
  } catch (const data_error& failure) {
    throw data_error(name + ": " + failure.what());
  }
}

/// Arguments that could not work with any input. The command exits with status 2.
class usage_error : public std::runtime_error {
 public:
  template <class... Parts>
  explicit usage_error(const Parts&... message) : std::runtime_error(text(message...)) {}
};

/// Empty unless all of it is digits.
std::optional<std::size_t> parse_count(std::string_view digits);
inline bool contains(std::string_view words, std::string_view part) {
  return words.find(part) != std::string_view::npos;
}
/// Where `part`, which points into `whole`, begins.
inline std::size_t offset_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}
std::string_view trimmed(std::string_view words);
std::string lower_case(std::string_view words);
/// In quotes, if a shell would need them.
std::string shell_word(std::string_view word);
/// Ignores letter case. Expects lower-case choices.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);

}  // namespace graphdim::cli
