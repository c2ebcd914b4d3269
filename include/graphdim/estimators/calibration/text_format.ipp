#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <iomanip>
#include <string>
#include <string_view>

namespace graphdim {
namespace detail {

inline constexpr std::string_view calibration_magic = "graphdim-calibration";
inline constexpr std::array<std::string_view, 4> calibration_columns{"dimension", "mean",
                                                                     "deviation", "mean_error"};

/// The shortest text that reads back as the same number.
inline std::string exact_text(double number) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr};
}

class word_reader {
 public:
  explicit word_reader(std::istream& in) : in_(in) {}

  /// Bounded in length, and safe to quote in a message.
  std::string word(std::string_view what) {
    constexpr int longest = 64;
    std::string found;
    require(static_cast<bool>(in_ >> std::setw(longest) >> found), "the calibration ends before '",
            what, "'");
    for (char& letter : found)
      if (letter < ' ' || letter > '~') letter = '?';
    if (found.size() == longest) found.back() = '?';
    return found;
  }

  void expect(std::string_view wanted) {
    const std::string found = word(wanted);
    require(found == wanted, "the calibration has '", found, "' where '", wanted, "' belongs");
  }

  void read(std::string_view what, auto& value) {
    parse_option<data_error>(text("in a calibration, ", what), word(what), value);
  }

  void read_labelled(std::string_view label, auto& value) {
    expect(label);
    read(label, value);
  }

 private:
  std::istream& in_;
};

}  // namespace detail

GRAPHDIM_INLINE void save_calibration(std::ostream& out, const calibration& table) {
  using detail::exact_text;
  detail::check_calibration(table);
  const graph_statistic& statistic = table.statistic;
  out << detail::text(detail::calibration_magic, ' ', calibration_format_version, "\nstatistic ",
                      statistic.name(), "\nj ", statistic.j, "\nk ", statistic.k, "\ngraph ",
                      std::get<std::string>(detail::to_option_value(statistic.direction)),
                      "\npoints ", table.points, "\ncandidates ", table.candidates.size(), '\n');
  for (const std::string_view column : detail::calibration_columns)
    out << column << (column == detail::calibration_columns.back() ? '\n' : ' ');
  for (const auto& [dimension, mean, deviation, mean_error] : table.candidates) {
    out << detail::text(dimension, ' ', exact_text(mean), ' ', exact_text(deviation), ' ',
                        exact_text(mean_error), '\n');
  }
  detail::require(static_cast<bool>(out << "end\n"
                                        << std::flush),
                  "the calibration could not be written");
}

GRAPHDIM_INLINE calibration load_calibration(std::istream& in) {
  detail::word_reader reader(in);
  detail::require(reader.word(detail::calibration_magic)
                      .ends_with(detail::calibration_magic),  // after any byte order mark
                  "this is not a calibration: it does not begin with '", detail::calibration_magic,
                  "'");
  int format = 0;
  reader.read("the version", format);
  detail::require<unsupported_input>(
      format == calibration_format_version, "the calibration has format version ", format,
      ", but this graphdim reads version ", calibration_format_version);

  calibration table;
  std::size_t count = 0;
  reader.read_labelled("statistic", table.statistic.kind);
  reader.read_labelled("j", table.statistic.j);
  reader.read_labelled("k", table.statistic.k);
  reader.read_labelled("graph", table.statistic.direction);
  reader.read_labelled("points", table.points);
  reader.read_labelled("candidates", count);
  detail::require(count <= max_candidates, "the calibration claims ", count,
                  " candidates, more than the limit of ", max_candidates);
  for (const std::string_view column : detail::calibration_columns) reader.expect(column);
  table.candidates.resize(count);
  for (auto& [dimension, mean, deviation, mean_error] : table.candidates) {
    reader.read("dimension", dimension);
    reader.read("mean", mean);
    reader.read("deviation", deviation);
    reader.read("mean_error", mean_error);
  }
  reader.expect("end");
  detail::check_calibration(table);
  return table;
}

}  // namespace graphdim
