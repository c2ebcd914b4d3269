#include "io/text/cell.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::string_view minus_sign = "\u2212";
constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view narrow_space = "\u202F";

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

/// A value too small for a double is 0, and one too large is refused.
std::optional<double> parse_plain_number(std::string_view cell, char decimal_mark) {
  const fast_float::parse_options format{fast_float::chars_format::general, decimal_mark};
  double value = 0;
  const auto parsed =
      fast_float::from_chars_advanced(cell.data(), cell.data() + cell.size(), value, format);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != cell.data() + cell.size() ||
      !std::isfinite(value))
    return std::nullopt;
  return value;
}

/// Writes the cell again as a plain number.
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
    while (take(rest, {other_mark, "'", no_break_space, narrow_space})) {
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
  if (!rest.empty()) return std::nullopt;
  return parse_plain_number({plain.data(), end}, '.');
}

}  // namespace

std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  if (cell.size() == 1 && is_digit(cell[0])) return cell[0] - '0';  // most of a table of counts
  const auto value = parse_plain_number(cell, decimal_mark);
  return value ? value : parse_formatted_number(cell, decimal_mark);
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
  while (take(rest, {"$", "€", "£", "(", "[", "<", ">", "~", "=", "\"", "'", "np.float64",
                     "np.float32", "tensor"})) {
    has_prefix = true;
    take(rest, {" "});
    take(rest, {"-"});
  }
  const std::string_view letter = rest.substr(0, 3);  // East Asian text has wide digits and signs
  if (letter == "－" || (letter >= "０" && letter <= "９")) return cell_kind::malformed;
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
  const bool has_unit = rest.starts_with('%') || rest == "-" || rest.starts_with("°") ||
                        (rest.starts_with(' ') && rest.size() <= 5);
  return has_prefix || marks > 0 || has_unit ? cell_kind::malformed : cell_kind::text;
}

}  // namespace graphdim::cli
