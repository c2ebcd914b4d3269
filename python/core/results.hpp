#pragma once

#include <cstdint>
#include <graphdim/estimators/delays.hpp>
#include <graphdim/plans/sentences.hpp>
#include <string_view>

#include "binding.hpp"

// Each result as a dict of the fields that its class has in graphdim/_results.py.

namespace graphdim::python {

inline nb::list list_of(const auto& items, const auto& convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

inline nb::list notes_of(const std::vector<note>& notes) {
  return list_of(notes, [](const note& remark) {
    return nb::make_tuple(remark.code, remark.text, remark.column, remark.row);
  });
}

inline nb::object interval_of(const std::optional<dimension_interval>& interval) {
  if (!interval) return nb::none();
  return nb::make_tuple(interval->low, interval->high);
}

/// What every kind of result has.
inline nb::dict common_fields(const auto& result, std::string_view subject) {
  nb::dict fields;
  fields["sentence"] = sentence_of(result, subject);
  fields["points"] = result.points;
  fields["columns"] = result.columns;
  fields["rows_used"] = result.rows_used;
  fields["duplicates"] = result.duplicates;
  fields["notes"] = notes_of(result.notes);
  return fields;
}

inline nb::dict fields_of(const dimension_estimate& result, std::string_view method,
                          std::string_view subject) {
  nb::dict fields = common_fields(result, subject);
  fields["details"] = nb::tuple(nb::cast(details_of(result, method)));
  fields["dimension"] = result.dimension;
  fields["value"] = result.value;
  fields["interval"] = interval_of(result.interval);
  nb::dict posterior;
  for (const auto [dimension, probability] : result.posterior)
    posterior[nb::int_(dimension)] = probability;
  fields["posterior"] = posterior;
  fields["mode"] = result.mode;
  fields["verdict"] = result.verdict ? nb::cast(verdict_name(*result.verdict)) : nb::none();
  fields["parts"] = list_of(result.parts, [](const dimension_part& part) {
    return nb::make_tuple(part.dimension, part.share);
  });
  fields["statistic"] = result.statistic;
  fields["scale"] = result.scale;
  fields["noise"] = result.noise;
  fields["linear_rank"] = nb::none();
  if (const auto& rank = result.linear_rank)
    fields["linear_rank"] = nb::make_tuple(rank->at_90, rank->at_99);
  return fields;
}

constexpr const char* kind_name(error_kind kind) {
  return kind == error_kind::option        ? "option"
         : kind == error_kind::unsupported ? "unsupported"
         : kind == error_kind::memory      ? "memory"
                                           : "data";
}

inline nb::dict fields_of(const plan_outcome& outcome, std::string_view cloud) {
  nb::dict fields;
  if (outcome.result) {
    fields = fields_of(*outcome.result, outcome.name,
                       subject_text(cloud, outcome.group, outcome.delays));
  } else {
    fields["error"] = outcome.error;
    fields["kind"] = kind_name(outcome.kind);
  }
  fields["method"] = outcome.name;
  fields["parameters"] = dict_of(outcome.parameters);
  fields["group"] = outcome.group;
  fields["delays"] = outcome.delays;
  return fields;
}

/// The fields of rows that each have a value, an interval and a radius.
inline void add_readings(nb::dict& fields, const auto& rows) {
  fields["values"] = column_of<double>(rows, [](const auto& row) { return row.value; });
  fields["low"] = column_of<double>(rows, [](const auto& row) { return row.interval.low; });
  fields["high"] = column_of<double>(rows, [](const auto& row) { return row.interval.high; });
  fields["radii"] = column_of<double>(rows, [](const auto& row) { return row.radius; });
}

inline nb::dict fields_of(const scale_curve& curve) {
  nb::dict fields = common_fields(curve, "");
  add_readings(fields, curve.scales);
  fields["ranks"] = column_of<std::int64_t>(curve.scales, &scale_point::rank);
  fields["sample_sizes"] = column_of<std::int64_t>(curve.scales, &scale_point::sample_size);
  fields["plateau"] = nb::none();
  if (const auto& flat = curve.plateau) {
    fields["plateau"] = nb::make_tuple(flat->dimension, flat->value, interval_of(flat->interval),
                                       flat->first, flat->last);
  }
  return fields;
}

inline nb::dict fields_of(const local_estimate& local) {
  nb::dict fields = common_fields(local, "");
  add_readings(fields, local.rows);
  fields["dimensions"] = column_of<std::int64_t>(local.rows, &local_point::dimension);
  fields["neighbors_used"] = column_of<std::int64_t>(local.rows, &local_point::k);
  fields["k"] = local.k;
  fields["median"] = local.median;
  return fields;
}

}  // namespace graphdim::python
