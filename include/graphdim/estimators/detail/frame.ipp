#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/detail/suspects.hpp>
#include <optional>
#include <string>
#include <utility>

namespace graphdim::detail {

inline std::string methods_valid_for(const abilities& offers) {
  std::string names;
  for (const method_info& method : listed::all)
    if (offers.covers(method.needs)) names.append(names.empty() ? "" : ", ").append(method.name);
  return names;
}

GRAPHDIM_INLINE dataset begin_estimate(const method_info& method, const data_source& source,
                                       std::size_t min_points, const run_options& run,
                                       std::size_t at_most) {
  dataset data = source.prepare(run, at_most);
  if (!data.offers().covers(method.needs)) {
    fail<unsupported_input>(method.name, " is not valid for ", data.description(),
                            "; these methods are: ", methods_valid_for(data.offers()));
  }
  require(data.size() >= min_points, method.name, " needs at least ", min_points,
          " distinct points with these options, but there are ", data.size(), " in ",
          data.origin().rows, " rows");
  return data;
}

GRAPHDIM_INLINE neighborhoods find_neighborhoods(const method_info& method,
                                                 const data_source& source, neighbor_count k,
                                                 const run_options& run, std::size_t at_most) {
  require<option_error>(k.wanted < max_rows, method.name, " cannot use ", k.wanted,
                        " neighbours; lower k");
  const dataset data = begin_estimate(method, source, k.least + 1, run, at_most);
  const std::size_t available = data.max_neighbors();
  require(k.least <= available, method.name, " needs ", k.least,
          " neighbours a point with these options, but this input has ", available);
  const std::size_t depth = std::min(neighbors_to_search(k.wanted), available);
  const memory_need need{
      real(data.size()) * real(depth) * (sizeof(point_index) + sizeof(double)),
      text("the graph of ", depth, " neighbours a point"),
      depth > checked_neighbors ? "lower k, or give fewer rows" : "give fewer rows"};
  const neighbor_graph searched =
      explaining_memory(need, [&] { return data.neighbors(depth, run); });
  return {data, searched.nearest(std::min(k.wanted, available)), searched, k.wanted};
}

GRAPHDIM_INLINE void fail_undefined(const method_info& method, const dataset& data,
                                    const neighbor_graph& searched, const char* cause,
                                    const char* advice) {
  std::optional<note> suspect = suspect_column(data);
  if (!suspect) suspect = far_row_by_neighbors(data, searched);
  fail(method.name, " is undefined on these points: ", cause,
       suspect ? ". " + suspect->text : text("; ", advice));
}

GRAPHDIM_INLINE void add_note(std::vector<note>& notes, std::optional<note> remark) {
  if (remark && std::ranges::count(notes, remark->code, &note::code) == 0)
    notes.push_back(std::move(*remark));
}

GRAPHDIM_INLINE dimension_estimate finish_estimate(const method_info& method, const dataset& data,
                                                   dimension_estimate result,
                                                   const neighbor_graph& searched) {
  const provenance& origin = data.origin();
  const std::size_t columns = origin.varying_columns.size();
  // Only distances that tie up to rounding give a thousand dimensions a column.
  const double absurd = columns > 0 ? std::min(1000 * real(columns), 1e9) : 1e6;
  if (!(std::abs(result.value) < absurd))
    fail_undefined(method, data, searched, "too many distances tie",
                   "try a larger k or the default method");
  result.dimension = static_cast<int>(std::lround(result.value));
  if (result.scale) *result.scale *= origin.unit;
  if (result.noise) *result.noise *= origin.unit;
  result.points = origin.rows;
  result.columns = origin.columns;
  result.duplicates = origin.duplicates;
  if (result.rows_used == 0) result.rows_used = data.size();

  add_note(result.notes, suspect_column(data));
  if (method.assumes.no_outliers) add_note(result.notes, far_row_by_variance(data, result.value));
  add_note(result.notes, far_row_by_neighbors(data, searched));
  if (method.assumes.no_wide_gaps) add_note(result.notes, gap_caution(searched, result.value));
  if (method.assumes.random_spacing) add_note(result.notes, spacing_caution(searched));
  add_note(result.notes, duplicates_caution(origin));
  add_note(result.notes, metric_caution(origin));
  add_note(result.notes, excess_caution(method, columns, result));
  return result;
}

GRAPHDIM_INLINE dimension_estimate finish_estimate(const method_info& method,
                                                   const neighborhoods& hoods,
                                                   dimension_estimate result) {
  if (!result.scale) result.scale = hoods.mean_radius(hoods.k());
  if (hoods.k() < hoods.wanted) {
    result.notes.push_back({"k-reduced", text("Used ", hoods.k(), " neighbours, as ", hoods.wanted,
                                              " are more than this input has.")});
  }
  if (method.assumes.random_spacing && method.assumes.dense_sample)
    add_note(result.notes, width_caution(hoods.graph));
  return finish_estimate(method, hoods.data, std::move(result), hoods.searched);
}

}  // namespace graphdim::detail
