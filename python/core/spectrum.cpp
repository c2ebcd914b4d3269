#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/plans/geometry.hpp>

#include "results.hpp"

namespace graphdim::python {
namespace {

nb::dict spectrum_fields(const named_cloud& cloud, const nb::dict& options, nb::handle run) {
  settings given = settings_of(options);
  const auto geometry = take_options<geometry_options>(given);
  const auto chosen = parse_options<spectrum_options>(given);
  linear_spectrum found = without_gil(
      run, [&](const run_options& how) { return spectrum_of(cloud, geometry, chosen, how); });
  nb::dict fields = common_fields(found, "");
  fields["parameters"] = dict_of(list_options(chosen));
  fields["signal_rank"] = found.signal_rank;
  fields["eigenvalues"] = column_of<double>(found.eigenvalues, std::identity());
  fields["noise_edge"] = found.noise_edge;
  fields["evened"] = found.evened;
  fields["variances"] = column_of<double>(found.variances, std::identity());
  fields["participation_ratio"] = found.participation_ratio;
  fields["effective_rank"] = found.effective_rank;
  fields["columns_used"] = found.columns_used;
  fields["worth_showing"] = found.worth_showing();
  fields["coordinates"] = chosen.coordinates ? array_of(std::move(found.coordinates)) : nb::none();
  return fields;
}

}  // namespace

void bind_spectrum(nb::module_& core) { core.def("spectrum", spectrum_fields); }

}  // namespace graphdim::python
