#include <algorithm>

#include "io/words.hpp"
#include "show/formats.hpp"

namespace graphdim::cli {
namespace {

/// The components on both sides of the edge, and the first few.
std::string scree_table(const linear_spectrum& found) {
  constexpr std::size_t longest_run = 12;
  const auto rank = static_cast<std::size_t>(found.signal_rank);
  const std::size_t end = std::min(rank + longest_run / 4, found.eigenvalues.size());
  text_rows rows{{"component", "eigenvalue", "over the edge", ""}};
  for (std::size_t i = 0; i < end; ++i) {
    if (i == longest_run && rank > 2 * longest_run) {
      rows.push_back({"...", "", "", ""});
      i = rank - longest_run / 4;
    }
    const double value = found.eigenvalues[i];
    rows.push_back({text(i + 1), rounded(value), rounded(value / found.noise_edge),
                    i < rank ? "signal" : "noise"});
  }
  return aligned(rows, "rrrl");
}

}  // namespace

void write_text(output_file& out, std::span<const spectrum_finding> findings) {
  if (findings.size() == 1) {
    const auto& [about, parameters, found] = findings[0];
    out.write(sentence_of(found, about.describe()) + "\n");
    for (const note& remark : found.notes) out.write("Note: " + printable(remark.text) + "\n");
    out.write('\n' + scree_table(found));
  } else if (!findings.empty()) {
    text_rows rows{{"file", "signal rank", "participation ratio", "effective rank"}};
    for (const auto& [about, parameters, found] : findings) {
      rows.push_back({about.describe(), text(found.signal_rank),
                      fixed(found.participation_ratio, 2), fixed(found.effective_rank, 2)});
    }
    out.write(aligned(rows, "lrrr"));
    for (const std::string& words : notes_of(findings))
      out.write("Note on " + printable(words) + "\n");
  }
}

}  // namespace graphdim::cli
