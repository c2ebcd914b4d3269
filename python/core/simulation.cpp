#include <algorithm>
#include <cstdint>
#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/manifolds/catalog.hpp>
#include <graphdim/plans/geometry.hpp>
#include <sstream>

#include "results.hpp"

// Manifolds, and the calibrations that are simulated on them.

namespace graphdim::python {
namespace {

matrix<double> copy_of(const point_source& points) {
  matrix<double> copy(points.rows(), points.columns());
  for (std::size_t i = 0; i < copy.rows(); ++i) points.read(i, copy.row(i));
  return copy;
}

nb::list names_and_dimensions(const std::vector<manifold>& manifolds) {
  return list_of(manifolds,
                 [](const manifold& each) { return nb::make_tuple(each.name, each.dimension); });
}

graph_statistic statistic_of(const std::string& name, std::optional<std::size_t> j,
                             std::optional<std::size_t> k, bool directed) {
  statistic_kind kind{};
  read_option("statistic", name, kind);
  if (kind != statistic_kind::reach && (j || directed))
    throw option_error("j and directed are for reach only");
  if (kind == statistic_kind::mst_degree) {
    if (k) throw option_error("mst-degree has no k");
    return graph_statistic::mst_degree();
  }
  graph_statistic statistic = kind == statistic_kind::reach ? graph_statistic::reach()
                                                            : graph_statistic::mutual_neighbors();
  statistic.j = j.value_or(statistic.j);
  statistic.k = k.value_or(statistic.k);
  if (directed) statistic.direction = graph_direction::directed;
  return statistic;
}

/// `reference` is a family's name, or a function of (points, dimension, seed) that gives `Points`.
calibration calibrate_on(const graph_statistic& statistic, std::vector<int> candidates,
                         std::size_t points, std::size_t repeats, nb::handle reference,
                         nb::handle run) {
  calibration_options options{statistic, std::move(candidates), points, repeats};
  if (nb::isinstance<nb::str>(reference)) {
    options.reference = [family = nb::cast<std::string>(reference)](
                            std::size_t rows, std::size_t dimension, std::uint64_t seed) {
      return find_manifold(wording::text(family, "-", dimension)).sample(rows, seed);
    };
  } else {
    options.reference = [reference](std::size_t rows, std::size_t dimension, std::uint64_t seed) {
      const nb::gil_scoped_acquire held;
      return copy_of(nb::cast<point_source>(reference(rows, dimension, seed)));
    };
  }
  return without_gil(run, [&](const run_options& how) { return calibrate(options, how); });
}

nb::dict calibration_fields(const calibration& table) {
  std::ostringstream text;
  save_calibration(text, table);
  nb::dict fields;
  fields["text"] = text.str();
  fields["statistic"] = table.statistic.name();
  fields["points"] = table.points;
  fields["dimensions"] =
      column_of<std::int64_t>(table.candidates, &calibrated_dimension::dimension);
  fields["means"] = column_of<double>(table.candidates, &calibrated_dimension::mean);
  fields["deviations"] = column_of<double>(table.candidates, &calibrated_dimension::deviation);
  fields["mean_errors"] = column_of<double>(table.candidates, &calibrated_dimension::mean_error);
  return fields;
}

}  // namespace

void bind_simulation(nb::module_& core) {
  core.def("manifold_catalog", [] { return names_and_dimensions(manifold_catalog()); });
  core.def("paper_manifolds", [] { return names_and_dimensions(paper_manifolds()); });
  core.def("standard_manifolds", [] { return names_and_dimensions(standard_manifolds()); });
  core.def("manifold_dimension",
           [](std::string_view name) { return find_manifold(name).dimension; });
  core.def("sample", [](std::string_view name, std::size_t rows, nb::handle run) {
    return array_of(without_gil(
        run, [&](const run_options& how) { return find_manifold(name).sample(rows, how.seed); }));
  });
  core.def("add_redundant_coordinates", [](const point_source& points) {
    return array_of(add_redundant_coordinates(copy_of(points)));
  });

  const nb::class_<graph_statistic> statistic_class(core, "Statistic");
  core.def("statistic", statistic_of, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  core.def("measure", [](const named_cloud& cloud, const graph_statistic& statistic,
                         const nb::dict& options, nb::handle run) {
    const auto geometry = parse_options<geometry_options>(settings_of(options));
    return without_gil(run, [&](const run_options& how) {
      return measure(measured_cloud(cloud, geometry, how).source(), statistic, how);
    });
  });

  nb::class_<calibration>(core, "Calibration").def("fields", calibration_fields);
  core.def("calibrate", calibrate_on);
  core.def("builtin_calibration", builtin_calibration);
  core.def("parse_calibration", [](const std::string& text) {
    std::istringstream words(text);
    return load_calibration(words);
  });
}

}  // namespace graphdim::python
