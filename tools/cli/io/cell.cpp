#include "io/cell.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::string_view minus_sign = "\xE2\x88\x92";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Removes one of the prefixes, if it is there.
bool take(std::string_view& rest, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!rest.starts_with(prefix)) continue;
    rest.remove_prefix(prefix.size());
    return true;
  }
  return false;
}

std::string_view take_digits(std::string_view& rest) {
  std::size_t count = 0;
  while (count < rest.size() && is_digit(rest[count])) ++count;
  const std::string_view digits = rest.substr(0, count);
  rest.remove_prefix(count);
  return digits;
}

}  // namespace

std::optional<double> parse_formatted_number(std::string_view cell, char decimal_mark) {
  std::array<char, 512> plain;
  if (cell.empty() || is_letter(cell[0]) || cell.size() >= plain.size()) return std::nullopt;
  char* end = plain.data();
  const auto append = [&](std::string_view part) { end = std::ranges::copy(part, end).out; };

  std::string_view rest = trimmed(cell);
  if (!take(rest, {"+"}) && take(rest, {"-", minus_sign})) append("-");
  const std::string_view leading = take_digits(rest);
  append(leading);
  if (!leading.empty() && leading.size() <= 3 && leading[0] != '0') {
    const std::string_view other_mark = decimal_mark == '.' ? "," : ".";
    while (take(rest, {other_mark, "'", "\xC2\xA0", "\xE2\x80\xAF"})) {
      const std::string_view group = take_digits(rest);
      if (group.size() != 3) return std::nullopt;
      append(group);
    }
  }
  if (take(rest, {{&decimal_mark, 1}})) {
    append(".");
    append(take_digits(rest));
  }
  const bool is_fortran = rest.size() > 1 && (rest[1] == '+' || rest[1] == '-');
  if (take(rest, {"e", "E"}) || (is_fortran && take(rest, {"d", "D"}))) {
    append(!take(rest, {"+"}) && take(rest, {"-", minus_sign}) ? "e-" : "e");
    append(take_digits(rest));
  }
  double value = 0;
  const auto parsed = std::from_chars(plain.data(), end, value);
  if (!rest.empty() || parsed.ec == std::errc::invalid_argument || parsed.ptr != end)
    return std::nullopt;
  if (parsed.ec == std::errc::result_out_of_range) {  // too small is 0, too large is refused
    *end = '\0';
    value = std::strtod(plain.data(), nullptr);
  }
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool is_spreadsheet_error(std::string_view cell) {
  return is_one_of(cell, {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"});
}

cell_kind kind_of_non_number(std::string_view cell) {
  // Most row names: the few spellings of a missing value that begin with a letter have no digit.
  if (!cell.empty() && is_letter(cell[0]) && is_digit(cell.back())) return cell_kind::text;
  std::string_view rest = trimmed(cell);
  take(rest, {"-", "+", minus_sign});
  if (is_one_of(rest, {"", "na", "n/a", "nan", "<na>", "null", "none", "?", ".", "-", "inf",
                       "infinity"}) ||
      is_spreadsheet_error(rest))
    return cell_kind::missing;

  bool has_prefix = false;
  while (take(rest, {"$", "\xE2\x82\xAC", "\xC2\xA3", "(", "[", "<", ">", "~", "=", "\"", "'",
                     "np.float64", "np.float32", "tensor"})) {
    has_prefix = true;
    take(rest, {" "});
    take(rest, {"-"});
  }
  const bool has_wide_digit = rest.size() >= 3 && rest.starts_with("\xEF\xBC") &&
                              (rest[2] == '\x8D' || (rest[2] >= '\x90' && rest[2] <= '\x99'));
  if (has_wide_digit) return cell_kind::malformed;
  if (take_digits(rest).empty()) return cell_kind::text;

  std::size_t marks = 0;
  bool in_thousands = true;
  for (std::string_view ahead = rest; take(ahead, {".", ",", " "}); rest = ahead, ++marks) {
    const std::size_t digits = take_digits(ahead).size();
    if (digits == 0) break;
    if (marks == 0) in_thousands = digits == 3 || rest[0] != '.' || !ahead.starts_with('.');
  }
  const bool is_date = !in_thousands || rest.find_first_of("/:_") < 1 ||
                       (rest.size() > 1 && rest[0] == '-' && marks == 0);
  if (is_date) return cell_kind::text;
  // A whole number with letters attached, such as "24h" or "3A", is a label.
  const bool has_unit = rest.starts_with('%') || rest == "-" || rest.starts_with("\xC2\xB0") ||
                        (rest.starts_with(' ') && rest.size() <= 5);
  return has_prefix || marks > 0 || has_unit ? cell_kind::malformed : cell_kind::text;
}

}  // namespace graphdim::cli
