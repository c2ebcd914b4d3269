#include <algorithm>
#include <cmath>
#include <graphdim/plans/neighborhoods.hpp>
#include <map>

#include "io/words.hpp"
#include "show/formats.hpp"

namespace graphdim::cli {
namespace {

std::size_t letters_in(std::string_view words) {
  return static_cast<std::size_t>(
      std::ranges::count_if(words, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string note_lines(const std::vector<note>& notes) {
  std::string lines;
  for (const note& remark : notes) lines += "Note: " + printable(remark.text) + "\n";
  return lines;
}

/// The notes that end a text on curves or local estimates.
std::string closing_notes(const auto& findings) {
  if (findings.size() == 1) return note_lines(findings[0].summary.notes);
  std::string lines;
  for (const std::string& words : notes_of(findings)) lines += "Note on " + printable(words) + "\n";
  return lines;
}

struct table_column {
  std::string heading;
  char side = 'r';
  bool is_result = false;  ///< Other columns move below the table if all their cells are the same.
  std::vector<std::string> cells{};
};

std::vector<table_column> answer_columns(std::span<const answer> answers, footnotes& notes) {
  std::vector<table_column> columns;
  const auto add = [&](table_column column, const auto& cell_of) {
    for (const answer& found : answers) column.cells.push_back(cell_of(found));
    columns.push_back(std::move(column));
  };
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(answers, holds, &answer::estimate);
  };
  const bool is_one_method =
      std::ranges::count(answers, answers[0].method, &answer::method) == std::ssize(answers);
  add({"file", 'l'}, [](const answer& a) { return a.about.file_name(); });
  add({"group", 'l'}, [](const answer& a) { return a.about.group.value_or(""); });
  add({"delays"}, [](const answer& a) { return a.about.delays ? text(*a.about.delays) : ""; });
  add({"method", 'l'}, [](const answer& a) { return a.method; });
  add({"dimension", 'r', true}, [](const answer& a) { return text(a.estimate.dimension); });
  add({"estimate", 'r', true}, [](const answer& a) { return fixed(a.estimate.value, 2); });
  add({"95% interval", 'r', true},
      [](const answer& a) { return interval_text(a.estimate.interval); });
  if (any([](const auto& result) {
        return result.verdict && result.verdict != verdict_kind::single;
      }))
    add({"verdict", 'l', true}, [](const answer& a) { return verdict_text(a.estimate); });
  add({"points"}, [](const answer& a) { return grouped(a.estimate.points); });
  if (any([](const auto& result) { return result.rows_used != result.points; }))
    add({"used"}, [](const answer& a) { return grouped(a.estimate.rows_used); });
  add({"columns"},
      [](const answer& a) { return a.estimate.columns > 0 ? grouped(a.estimate.columns) : ""; });
  add({"notes", 'l', true}, [&](const answer& a) {
    return notes.add(a.estimate.notes,
                     a.about.describe() + (is_one_method ? "" : " by " + a.method));
  });
  return columns;
}

std::string answer_table(std::span<const answer> answers, bool is_one_cloud) {
  footnotes notes(!is_one_cloud);
  text_rows rows(answers.size() + 1);
  std::string sides;
  std::vector<std::string> common;
  for (const table_column& column : answer_columns(answers, notes)) {
    const std::string& first = column.cells[0];
    const bool is_same = std::ranges::count(column.cells, first) == std::ssize(column.cells);
    if (is_same && first.empty()) continue;
    if (is_same && !column.is_result) {
      common.push_back(column.heading + ": " + printable(first));
      continue;
    }
    sides += column.side;
    rows[0].push_back(column.heading);
    for (std::size_t i = 0; i < answers.size(); ++i) rows[i + 1].push_back(column.cells[i]);
  }
  std::string below = common.empty() ? "" : joined(common, "; ") + "\n";
  std::size_t number = 0;
  for (const std::string& words : notes.texts())
    below += text("Note ", ++number, ": ", printable(words), "\n");
  return aligned(rows, sides) + (below.empty() ? "" : "\n") + below;
}

}  // namespace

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

void write_text(output_file& out, std::span<const answer> answers) {
  if (answers.empty()) return;
  const answer& first = answers.front();
  const std::string sentence = sentence_of(first.estimate, first.about.describe()) + "\n";
  if (answers.size() == 1) {
    out.write(sentence + note_lines(first.estimate.notes) +
              joined(details_of(first.estimate, first.method), "\n") + "\n");
    return;
  }
  const bool is_one_cloud = std::ranges::all_of(
      answers, [&](const answer& each) { return each.about.describe() == first.about.describe(); });
  if (is_one_cloud && first.method == methods()[0].name && answers[1].method != first.method)
    out.write(sentence + "\n");
  out.write(answer_table(answers, is_one_cloud));
}

void write_text(output_file& out, std::span<const curve_finding> findings) {
  if (findings.empty()) return;
  for (const auto& [about, parameters, curve] : findings) {
    if (&about != &findings.front().about) out.write("\n");
    text_rows rows{{"radius", "rank", "points", "estimate", "95% interval", ""}};
    for (std::size_t i = 0; i < curve.scales.size(); ++i) {
      const scale_point& at = curve.scales[i];
      rows.push_back({rounded(at.radius), text(at.rank), grouped(at.sample_size),
                      fixed(at.value, 2), interval_text(at.interval),
                      is_on_plateau(curve, i) ? "plateau" : ""});
    }
    out.write(sentence_of(curve, about.describe()) + "\n\n" + aligned(rows, "rrrrrl"));
  }
  const std::string notes = closing_notes(findings);
  out.write((notes.empty() ? "" : "\n") + notes);
}

void write_text(output_file& out, std::span<const local_finding> findings) {
  if (findings.empty()) return;
  constexpr double longest_bar = 40;
  for (const local_finding& found : findings) {
    std::map<int, std::size_t> counts;
    for (const auto& row : found.rows)
      if (row) ++counts[found.summary.rows[*row].dimension];
    text_rows rows{{"dimension", "rows", "share", ""}};
    for (const auto& [dimension, count] : counts) {
      const double share = static_cast<double>(count) / static_cast<double>(found.summary.points);
      rows.push_back(
          {text(dimension), grouped(count), fixed(100 * share, 1) + "%",
           std::string(static_cast<std::size_t>(std::lround(longest_bar * share)), '#')});
    }
    const std::string among = found.queries.empty() ? "" : found.queries + " among ";
    out.write(sentence_of(found.summary, among + found.about.describe()) + "\n\n" +
              aligned(rows, "rrrl") + "\n");
    for (std::size_t part = 0; part < found.summary.parts.size(); ++part) {
      const auto [dimension, share] = found.summary.parts[part];
      out.write(text("Part ", part, " has dimension ", dimension, " and ", wording::percent(share),
                     " of the rows.\n"));
    }
  }
  out.write(closing_notes(findings) +
            "For the value at each row, pass -o FILE.csv, --csv or --json.\n");
}

void write_text(output_file& out, const compare_finding& found) {
  const comparison_matrix& pairs = found.pairs;
  const std::size_t count = found.views.size();
  const auto table_of = [&](const matrix<double>& values) {
    text_rows rows(count + 1, {"", ""});
    for (std::size_t a = 0; a < count; ++a) {
      rows[0].push_back(text(a + 1));
      rows[a + 1] = {text(a + 1), found.views[a].file_name()};
      for (const double value : values.row(a)) rows[a + 1].push_back(fixed(value, 3));
    }
    return aligned(rows, "rl" + std::string(count, 'r'));
  };
  if (count == 2) {
    const comparison both{pairs.overlap(0, 1), {pairs.imbalance(0, 1), pairs.imbalance(1, 0)}};
    out.write(printable(sentence_of(both, found.options, found.views[0].file_name(),
                                    found.views[1].file_name())) +
              "\n");
  } else {
    out.write(text("Overlap of the ", counted(found.options.k, "nearest neighbour"), "\n\n",
                   table_of(pairs.overlap), "\nInformation imbalance, from row to column\n\n",
                   table_of(pairs.imbalance), "\n"));
  }
  out.write(
      "An imbalance is near 0 if the first view predicts the second, and near 1 if it says "
      "nothing of it.\n");
}

}  // namespace graphdim::cli
