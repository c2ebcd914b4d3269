#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <set>

#include "io/cell.hpp"
#include "io/words.hpp"
#include "show/formats.hpp"

namespace graphdim::cli {
namespace {

using text_rows = std::vector<std::vector<std::string>>;

std::size_t letters_in(std::string_view words) {
  return static_cast<std::size_t>(
      std::ranges::count_if(words, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string note_lines(const std::vector<note>& notes) {
  std::string lines;
  for (const note& remark : notes) lines += "Note: " + printable(remark.text) + "\n";
  return lines;
}

std::string answer_sentence(const answer& found) {
  const dimension_estimate& result = found.estimate;
  return text("The dimension of ", printable(found.about.describe()), " is ",
              dimension_text(result), " (estimate ", fixed(result.value, 2),
              result.interval ? ", 95% interval " + interval_text(result.interval) : "", ").\n");
}

/// Leaves out the columns that name the same thing in every row.
std::string answer_table(std::span<const answer> answers) {
  text_rows rows{{"file", "group", "delays", "method", "dimension", "estimate", "95% interval",
                  "points", "used", "columns", "notes"}};
  std::vector<std::string> notes;
  for (const auto& [about, method, parameters, result] : answers) {
    std::set<std::ptrdiff_t> numbers;
    for (const note& remark : result.notes) {
      const auto number = std::ranges::find(notes, remark.text) - notes.begin();
      if (number == std::ssize(notes)) notes.push_back(remark.text);
      numbers.insert(number + 1);
    }
    std::string marks;
    for (const auto number : numbers) marks += text(marks.empty() ? "" : ",", number);
    rows.push_back({about.file_name(), about.group.value_or(""),
                    about.delays ? text(*about.delays) : "", method, text(result.dimension),
                    fixed(result.value, 2), interval_text(result.interval), grouped(result.points),
                    grouped(result.rows_used), result.columns > 0 ? grouped(result.columns) : "",
                    marks});
  }
  std::string sides = "llrlrrrrrrl";
  std::vector<std::string> common;
  for (std::size_t column = sides.size(); column-- > 0;) {
    const auto all_rows = [&](const auto& holds) {
      return std::all_of(rows.begin() + 1, rows.end(), holds);
    };
    const bool is_same = all_rows([&](auto& row) { return row[column] == rows[1][column]; });
    const bool is_result = (column >= 4 && column <= 6) || rows[0][column] == "notes";
    const bool repeats_points =
        rows[0][column] == "used" && all_rows([&](auto& row) { return row[column] == row[7]; });
    if (!repeats_points && (!is_same || (is_result && !rows[1][column].empty()))) continue;
    if (!repeats_points && !rows[1][column].empty())
      common.insert(common.begin(), rows[0][column] + ": " + printable(rows[1][column]));
    for (auto& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    sides.erase(column, 1);
  }
  std::string table = aligned(rows, sides);
  if (!common.empty() || !notes.empty()) table += "\n";
  for (std::size_t i = 0; i < common.size(); ++i)
    table += common[i] + (i + 1 < common.size() ? "; " : "\n");
  for (std::size_t i = 0; i < notes.size(); ++i)
    table += text("Note ", i + 1, ": ", printable(notes[i]), "\n");
  return table;
}

}  // namespace

std::string subject::describe() const {
  return text(file_name(), group ? ", group " + in_quotes(*group) : "",
              delays ? " with " + counted(*delays, "delay") : "");
}

std::string aligned(const text_rows& rows, std::string_view sides) {
  std::vector<std::size_t> widths(sides.size());
  for (const auto& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], letters_in(row[i]));
  std::string lines;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(widths[i] - letters_in(row[i]), ' ');
      line += (sides[i] == 'r' ? gap + printable(row[i]) : printable(row[i]) + gap) + "  ";
    }
    lines += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return lines;
}

std::string interval_text(const std::optional<dimension_interval>& interval) {
  if (!interval) return "";
  const int digits = is_whole(interval->low) && is_whole(interval->high) ? 0 : 2;
  return fixed(interval->low, digits) + " to " + fixed(interval->high, digits);
}

std::string dimension_text(const dimension_estimate& result) {
  const auto& interval = result.interval;
  const bool is_unsure =
      interval && (interval->low <= result.dimension - 1 || interval->high >= result.dimension + 1);
  return text(is_unsure ? "about " : "", result.dimension);
}

std::vector<std::string> details_of(const answer& found) {
  const dimension_estimate& result = found.estimate;
  std::vector<std::string> sentences{
      text("Method ", found.method, ", on ",
           result.rows_used < result.points ? grouped(result.rows_used) + " of " : "",
           counted(result.points, "point"),
           result.columns > 0 ? " in " + counted(result.columns, "column") : "", ".")};
  if (result.scale)
    sentences.push_back(text("It holds at distances of about ", rounded(*result.scale), "."));
  if (result.noise)
    sentences.push_back(text("The noise is about ", rounded(*result.noise), " a coordinate."));
  if (result.linear_rank) {
    sentences.push_back(text(
        "PCA needs ", counted(static_cast<std::size_t>(result.linear_rank->at_90), "component"),
        " for 90% of the variance and ", result.linear_rank->at_99, " for 99%."));
  }
  return sentences;
}

void write_text(output_file& out, std::span<const answer> answers) {
  if (answers.empty()) return;
  const answer& first = answers.front();
  if (answers.size() == 1) {
    out.write(answer_sentence(first) + note_lines(first.estimate.notes));
    for (const std::string& sentence : details_of(first)) out.write(sentence + "\n");
    return;
  }
  if (first.method == "auto" && first.about.describe() == answers.back().about.describe() &&
      answers.back().method != "auto")
    out.write(answer_sentence(first) + "\n");
  out.write(answer_table(answers));
}

void write_text(output_file& out, std::span<const curve_finding> findings) {
  for (const auto& [about, parameters, curve] : findings) {
    if (&about != &findings.front().about) out.write("\n");
    if (const auto& plateau = curve.plateau) {
      out.write(text("The dimension of ", printable(about.describe()), " stays near ",
                     fixed(plateau->value, 2), " (", interval_text(plateau->interval),
                     ") at radii from ", rounded(curve.scales[plateau->first].radius), " to ",
                     rounded(curve.scales[plateau->last].radius), ".\n\n"));
    } else {
      out.write(text("The dimension of ", printable(about.describe()), " changes with scale, from ",
                     fixed(curve.scales.front().value, 2), " to ",
                     fixed(curve.scales.back().value, 2), ".\n\n"));
    }
    text_rows rows{{"radius", "rank", "points", "estimate", "95% interval", ""}};
    for (std::size_t i = 0; i < curve.scales.size(); ++i) {
      const scale_point& at = curve.scales[i];
      const bool is_level = curve.plateau && curve.plateau->first <= i && i <= curve.plateau->last;
      rows.push_back({rounded(at.radius), text(at.rank), grouped(at.sample_size),
                      fixed(at.value, 2), interval_text(at.interval), is_level ? "plateau" : ""});
    }
    out.write(aligned(rows, "rrrrrl") + (curve.notes.empty() ? "" : "\n") +
              note_lines(curve.notes));
  }
}

void write_text(output_file& out, std::span<const local_finding> findings) {
  for (const local_finding& found : findings) {
    if (&found != &findings.front()) out.write("\n");
    out.write(text("The median local dimension of ", printable(found.about.describe()), " is ",
                   fixed(found.median, 2), ", from up to ", counted(found.k, "neighbour"),
                   " a point.\n\n"));
    std::map<int, std::size_t> counts;
    for (const auto& row : found.rows)
      if (row) ++counts[row->dimension];
    text_rows rows{{"dimension", "rows", "share", ""}};
    for (const auto& [dimension, count] : counts) {
      const double share = static_cast<double>(count) / static_cast<double>(found.points);
      rows.push_back({text(dimension), grouped(count), fixed(100 * share, 1) + "%",
                      std::string(static_cast<std::size_t>(std::lround(40 * share)), '#')});
    }
    out.write(aligned(rows, "rrrl") + "\n" + note_lines(found.notes));
  }
  if (!findings.empty())
    out.write("For the value at each row, pass -o FILE.csv, --csv or --json.\n");
}

}  // namespace graphdim::cli
