#include <cstdint>
#include <graphdim/inputs/neighbor_index.hpp>
#include <graphdim/plans/neighborhoods.hpp>
#include <span>

#include "results.hpp"

namespace graphdim::python {
namespace {

nb::object rows_of(std::span<const point_index> rows) {
  return array_of(std::vector<std::int64_t>(rows.begin(), rows.end()), {rows.size()});
}

nb::tuple arrays_of(neighbor_list list) {
  const std::size_t count = list.distances.size();
  return nb::make_tuple(rows_of(list.neighbors), array_of(std::move(list.distances), {count}));
}

using one_point = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// To take the GIL back can cost more than a search in few columns, so only others release it.
nb::tuple ask_one(const neighbor_index& index, const one_point& point, const auto& ask) {
  constexpr std::size_t few_columns = 8;
  const std::span coordinates(point.data(), point.size());
  if (index.columns() <= few_columns) return arrays_of(ask(coordinates));
  return arrays_of([&] {
    const nb::gil_scoped_release released;
    return ask(coordinates);
  }());
}

void bind_index(nb::module_& core) {
  nb::class_<neighbor_index>(core, "Index")
      .def_prop_ro("size", &neighbor_index::size)
      .def_prop_ro("columns", &neighbor_index::columns)
      .def("query",
           [](const neighbor_index& index, const point_source& queries, std::size_t k,
              nb::handle run) {
             return graph_arrays(
                 without_gil(run, [&](const auto& how) { return index.query(queries, k, how); }));
           })
      .def("within",
           [](const neighbor_index& index, const point_source& queries, double radius,
              nb::handle run) {
             neighbor_lists lists = without_gil(
                 run, [&](const auto& how) { return index.within(queries, radius, how); });
             return nb::make_tuple(lists.offsets, arrays_of(std::move(lists.all)));
           })
      .def("query_one",
           [](const neighbor_index& index, const one_point& point, std::size_t k) {
             return ask_one(index, point, [&](auto at) { return index.query_one(at, k); });
           })
      .def("within_one", [](const neighbor_index& index, const one_point& point, double radius) {
        return ask_one(index, point, [&](auto at) { return index.within_one(at, radius); });
      });
  core.def("make_index", [](const point_source& points, const nb::dict& options, nb::handle run) {
    const auto metric = parse_options<metric_options>(settings_of(options));
    return without_gil(run, [&](const auto& how) { return neighbor_index(points, metric, how); });
  });
}

nb::dict local_fields(const named_cloud& cloud, const named_cloud* queries, const nb::dict& options,
                      nb::handle run) {
  settings given = settings_of(options);
  const auto geometry = take_options<geometry_options>(given);
  const local_plan plan = make_local_plan(given);
  local_estimate local = without_gil(run, [&](const run_options& how) {
    return queries ? run_local(cloud, *queries, plan, geometry, how)
                   : run_local(cloud, plan, geometry, how);
  });
  nb::dict fields = fields_of(local);
  fields["parameters"] = dict_of(plan.parameters);
  if (plan.options.eigenvalues) fields["eigenvalues"] = array_of(std::move(local.eigenvalues));
  if (plan.options.tangents) fields["tangents"] = array_of(std::move(local.tangents));
  if (plan.options.normals) fields["normals"] = array_of(std::move(local.normals));
  if (plan.options.parts) fields["part_of_row"] = rows_of(local.part_of_row);
  fields["parts"] = list_of(local.parts, [](const dimension_part& part) {
    return nb::make_tuple(part.dimension, part.share);
  });
  return fields;
}

/// What `measure(views, options, run)` gives, and the fields that both kinds of comparison have.
auto compared(const std::vector<named_cloud>& clouds, const nb::dict& keywords, nb::handle run,
              const auto& measure) {
  settings given = settings_of(keywords);
  const auto geometry = take_options<geometry_options>(given);
  const auto options = parse_options<compare_options>(given);
  auto found = without_gil(run, [&](const run_options& how) {
    return measure(measured_views(clouds, geometry, how), options, how);
  });
  nb::dict fields;
  fields["points"] = found.points;
  fields["rows_used"] = found.rows_used;
  fields["parameters"] = dict_of(list_options(options));
  return std::tuple(std::move(found), options, fields);
}

nb::dict compare_two(const std::vector<named_cloud>& clouds, const nb::dict& keywords,
                     nb::handle run) {
  auto [found, options, fields] =
      compared(clouds, keywords, run, [](const auto& views, const auto& chosen, const auto& how) {
        return compare(views.at(0), views.at(1), chosen, how);
      });
  fields["sentence"] = sentence_of(found, options, clouds[0].name, clouds[1].name);
  fields["overlap"] = found.overlap;
  fields["imbalance"] = nb::make_tuple(found.imbalance[0], found.imbalance[1]);
  fields["row_overlaps"] = array_of(std::move(found.row_overlaps), {found.points});
  return fields;
}

nb::dict compare_all(const std::vector<named_cloud>& clouds, const nb::dict& keywords,
                     nb::handle run) {
  auto [found, options, fields] =
      compared(clouds, keywords, run, [](const auto& views, const auto& chosen, const auto& how) {
        return compare_stack(std::span(views), chosen, how);
      });
  fields["overlap"] = array_of(std::move(found.overlap));
  fields["imbalance"] = array_of(std::move(found.imbalance));
  return fields;
}

}  // namespace

void bind_neighborhoods(nb::module_& core) {
  bind_index(core);
  core.def("local_dimensions", local_fields, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  core.def("local_sentence", [](double median, std::size_t k) {
    return sentence_of(local_estimate{.k = k, .median = median}, "");
  });
  core.def("compare", compare_two);
  core.def("compare_stack", compare_all);
}

}  // namespace graphdim::python
