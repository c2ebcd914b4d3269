#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/manifolds/catalog.hpp>
#include <sstream>

#include "commands/commands.hpp"
#include "commands/inputs.hpp"
#include "io/formats/npy.hpp"
#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

// The commands that read no points: all that can go wrong in them, but writing, is usage.

namespace graphdim::cli {
namespace {

auto blaming_arguments(const auto& work) {
  try {
    return work();
  } catch (const error& failure) {
    throw usage_error(failure.what());
  }
}

std::string manifold_list() {
  text_rows rows{{"name", "dimension", "columns"}};
  for (const manifold_family& family : manifold_families) {
    const std::size_t at_one = family.sample(1, 1, 0).columns();
    const std::size_t slope = family.sample(1, 2, 0).columns() - at_one;
    rows.push_back({text(family.name, "-N"), "N",
                    text(slope > 1 ? text(slope) : "", "N",
                         at_one > slope ? text(" + ", at_one - slope) : "")});
  }
  for (const manifold& entry : manifold_catalog())
    rows.push_back({entry.name, text(entry.dimension), text(entry.sample(1, 0).columns())});
  return aligned(rows, "lrr");
}

void write_points(const matrix<double>& points, bool as_npy, output_file& out) {
  if (as_npy) {
    out.write(npy_header("f8", {points.rows(), points.columns()}));
    out.write({reinterpret_cast<const char*>(points.data()), points.values().size_bytes()});
    return;
  }
  const auto ending = [&](std::size_t column) {
    return column + 1 < points.columns() ? "," : "\n";
  };
  for (std::size_t c = 0; c < points.columns(); ++c) out.write(text("x", c + 1, ending(c)));
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t c = 0; c < points.columns(); ++c)
      out.write(shortest(points(i, c)) + ending(c));
}

graph_statistic statistic_for(const calibrate_options& wanted) {
  statistic_kind kind{};
  read_option("--statistic", wanted.statistic, kind);
  require(kind == statistic_kind::reach || (!wanted.j && !wanted.directed),
          "-j and --directed are for reach only");
  require(kind != statistic_kind::mst_degree || !wanted.k, "mst-degree has no -k");
  graph_statistic statistic = kind == statistic_kind::reach ? graph_statistic::reach()
                              : kind == statistic_kind::mst_degree
                                  ? graph_statistic::mst_degree()
                                  : graph_statistic::mutual_neighbors();
  statistic.j = wanted.j.value_or(statistic.j);
  statistic.k = wanted.k.value_or(statistic.k);
  if (wanted.directed) statistic.direction = graph_direction::directed;
  return statistic;
}

calibration_options calibration_for(const request& asked) {
  const calibrate_options& wanted = asked.calibrating;
  calibration_options options{
      .statistic = statistic_for(wanted), .points = asked.points, .repeats = wanted.repeats};
  if (!wanted.candidates.empty()) options.candidates.clear();
  for (const std::size_t dimension : wanted.candidates)
    options.candidates.push_back(static_cast<int>(dimension));
  std::vector<std::string_view> names;
  for (const manifold_family& family : manifold_families) {
    names.push_back(family.name);
    options.reference = family.sample;
    if (family.name == wanted.reference) return options;
  }
  fail("--reference is one of ", joined(names), ", not ", in_quotes(wanted.reference));
}

}  // namespace

int run_sample(const request& asked) {
  const bool as_npy = lower_case(asked.output).ends_with(".npy");
  output_file out(asked.output, {}, as_npy ? output_kind::array : output_kind::text);
  if (asked.manifold.empty()) {
    if (!out.is_standard_output()) throw usage_error("name a manifold; graphdim sample lists them");
    out.write(manifold_list());
  } else {
    matrix<double> points = blaming_arguments(
        [&] { return find_manifold(asked.manifold).sample(asked.points, asked.seed); });
    random_source noise(asked.seed, 1);
    if (asked.noise > 0)
      for (double& x : points.values()) x += asked.noise * noise.normal();
    write_points(points, as_npy, out);
  }
  out.commit();
  return 0;
}

int run_calibrate(const request& asked) {
  output_file out(asked.output, {});
  std::ostringstream words;
  save_calibration(words, blaming_arguments([&] {
                     return calibrate(calibration_for(asked),
                                      run_options_for(asked, asked.calibrating.statistic));
                   }));
  clear_progress();
  out.write(words.str());
  out.commit();
  return 0;
}

}  // namespace graphdim::cli
