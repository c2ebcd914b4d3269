#include <graphdim/core/version.hpp>
#include <nlohmann/json.hpp>

#include "show/formats.hpp"

namespace graphdim::cli {
namespace {

using json = nlohmann::ordered_json;

template <class Value>
json or_null(const std::optional<Value>& value) {
  return value ? json(*value) : json();
}

json interval_json(const std::optional<dimension_interval>& interval) {
  return interval ? json::array({interval->low, interval->high}) : json();
}

json notes_json(const std::vector<note>& notes) {
  json list = json::array();
  for (const note& remark : notes) {
    json& entry = list.emplace_back(json{{"code", remark.code}, {"text", remark.text}});
    if (remark.column) entry["column"] = *remark.column;
    if (remark.row) entry["row"] = *remark.row;
  }
  return list;
}

json options_json(const option_list& options) {
  json object = json::object();
  for (const auto& [name, value] : options) {
    object[name] = std::visit(
        []<class Value>(const Value& held) {
          if constexpr (std::is_same_v<Value, std::monostate>) {
            return json();
          } else {
            return json(held);
          }
        },
        static_cast<const option_variant&>(value));
  }
  return object;
}

json begin_line(const subject& about, std::string_view method) {
  json line{{"file", about.file}, {"method", method}};
  if (!about.array.empty()) line["array"] = about.array;
  if (about.group) line["group"] = *about.group;
  if (about.delays) line["delays"] = *about.delays;
  return line;
}

std::string end_line(json& line, const subject& about, const option_list& parameters) {
  line["parameters"] = options_json(parameters);
  line["input"] = options_json(about.input);
  line["seed"] = about.seed;
  line["version"] = version;
  return line.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string json_line(const answer& found) {
  const dimension_estimate& result = found.estimate;
  json line = begin_line(found.about, found.method);
  line["dimension"] = result.dimension;
  line["value"] = result.value;
  line["interval"] = interval_json(result.interval);
  line["verdict"] = result.verdict ? json(verdict_name(*result.verdict)) : json();
  line["parts"] = json::array();
  for (const auto& [dimension, share] : result.parts)
    line["parts"].push_back({{"dimension", dimension}, {"share", share}});
  line["statistic"] = or_null(result.statistic);
  line["points"] = result.points;
  line["columns"] = result.columns;
  line["notes"] = notes_json(result.notes);
  line["posterior"] = json::array();
  for (const auto& [dimension, probability] : result.posterior)
    line["posterior"].push_back({{"dimension", dimension}, {"probability", probability}});
  line["mode"] = or_null(result.mode);
  line["scale"] = or_null(result.scale);
  line["noise"] = or_null(result.noise);
  const auto& rank = result.linear_rank;
  line["linear_rank"] = rank ? json{{"at_90", rank->at_90}, {"at_99", rank->at_99}} : json();
  line["rows_used"] = result.rows_used;
  line["duplicates"] = result.duplicates;
  return end_line(line, found.about, found.parameters);
}

std::string json_line(const spectrum_finding& found) {
  const linear_spectrum& linear = found.summary;
  json line = begin_line(found.about, "spectrum");
  line["signal_rank"] = linear.signal_rank;
  line["noise_edge"] = linear.noise_edge;
  line["evened"] = linear.evened;
  line["participation_ratio"] = linear.participation_ratio;
  line["effective_rank"] = linear.effective_rank;
  line["points"] = linear.points;
  line["columns"] = linear.columns;
  line["notes"] = notes_json(linear.notes);
  line["eigenvalues"] = linear.eigenvalues;
  line["variances"] = linear.variances;
  line["rows_used"] = linear.rows_used;
  line["columns_used"] = linear.columns_used;
  line["duplicates"] = linear.duplicates;
  return end_line(line, found.about, found.parameters);
}

std::string json_line(const curve_finding& found) {
  const scale_curve& curve = found.summary;
  json line = begin_line(found.about, "scales");
  for (const scale_point& at : curve.scales) {
    line["scales"].push_back({{"radius", at.radius},
                              {"value", at.value},
                              {"interval", interval_json(at.interval)},
                              {"rank", at.rank},
                              {"sample_size", at.sample_size}});
  }
  const auto& plateau = curve.plateau;
  line["plateau"] = plateau ? json{{"dimension", plateau->dimension},
                                   {"value", plateau->value},
                                   {"interval", interval_json(plateau->interval)},
                                   {"first", plateau->first},
                                   {"last", plateau->last}}
                            : json();
  line["points"] = curve.points;
  line["columns"] = curve.columns;
  line["notes"] = notes_json(curve.notes);
  line["rows_used"] = curve.rows_used;
  line["duplicates"] = curve.duplicates;
  return end_line(line, found.about, found.parameters);
}

std::string json_line(const local_finding& found) {
  json line = begin_line(found.about, "local");
  line["median"] = found.summary.median;
  line["k"] = found.summary.k;
  line["points"] = found.summary.points;
  line["columns"] = found.summary.columns;
  line["notes"] = notes_json(found.summary.notes);
  if (!found.row_names.empty()) line["name"] = found.row_names;
  const local_estimate& local = found.summary;
  const auto add_list = [&](const char* key, const auto& pick) {
    json& list = line[key];
    for (const auto& row : found.rows) list.push_back(row ? json(pick(*row)) : json());
  };
  const auto numbers = [](std::span<const double> row) {
    return std::vector(row.begin(), row.end());
  };
  add_list("dimension", [&](std::size_t i) { return local.rows[i].dimension; });
  add_list("value", [&](std::size_t i) { return local.rows[i].value; });
  add_list("interval", [&](std::size_t i) { return interval_json(local.rows[i].interval); });
  add_list("radius", [&](std::size_t i) { return local.rows[i].radius; });
  if (local.eigenvalues.rows() > 0)
    add_list("eigenvalues", [&](std::size_t i) { return numbers(local.eigenvalues.row(i)); });
  if (local.normals.rows() > 0)
    add_list("normal", [&](std::size_t i) { return numbers(local.normals.row(i)); });
  if (local.tangents.rows() > 0) {
    add_list("tangents", [&](std::size_t i) {
      json axes = json::array();
      const std::size_t count = std::min(local.tangents.columns() / local.columns,
                                         static_cast<std::size_t>(local.rows[i].dimension));
      for (std::size_t axis = 0; axis < count; ++axis)
        axes.push_back(numbers(local.tangent(i, axis)));
      return axes;
    });
  }
  for (const auto& [dimension, share] : local.parts)
    line["parts"].push_back({{"dimension", dimension}, {"share", share}});
  if (!local.parts.empty()) add_list("part", [&](std::size_t i) { return local.part_of_row[i]; });
  return end_line(line, found.about, found.parameters);
}

std::string json_lines(const compare_finding& found) {
  const comparison_matrix& pairs = found.pairs;
  std::string lines;
  for (std::size_t a = 0; a < found.views.size(); ++a) {
    for (std::size_t b = a + 1; b < found.views.size(); ++b) {
      json line{
          {"method", "compare"}, {"a", found.views[a].source()}, {"b", found.views[b].source()}};
      line["overlap"] = pairs.overlap(a, b);
      line["imbalance"] = {pairs.imbalance(a, b), pairs.imbalance(b, a)};
      line["points"] = pairs.points;
      line["rows_used"] = pairs.rows_used;
      lines += end_line(line, found.views[a], list_options(found.options));
    }
  }
  return lines;
}

}  // namespace graphdim::cli
