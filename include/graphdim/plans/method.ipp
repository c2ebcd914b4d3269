#pragma once

#include <algorithm>
#include <array>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/graphdim.hpp>
#include <graphdim/plans/method.hpp>
#include <optional>

namespace graphdim {
namespace detail {

template <class Options>
concept samples_rows = Options::samples_rows;

template <class Options,
          dimension_estimate (*Estimator)(const data_source&, const Options&, const run_options&)>
constexpr method describe(const method_info& info) {
  return {info.name,
          info.summary,
          info.needs,
          [](const settings& given) { return list_options(parse_options<Options>(given)); },
          [](const settings& given) { return parse_options<Options>(given).neighbors(); },
          [](const data_source& data, const settings& given, const run_options& run) {
            return Estimator(data, parse_options<Options>(given), run);
          },
          samples_rows<Options>};
}

constexpr method counting_copies(method described) {
  described.counts_copies = true;
  return described;
}

/// The largest k that a call will ask of the data. A call that will be refused asks for none.
inline std::size_t shared_k(const dataset& data, std::span<const method_call> calls) {
  std::size_t largest = 0;
  for (const method_call& call : calls) {
    const method& chosen = find_method(call.name);
    const std::size_t k = chosen.neighbors(call.options);
    const bool may_shrink = k <= chosen.neighbors({});
    if ((k <= data.max_neighbors() || may_shrink) && data.offers().covers(chosen.needs))
      largest = std::max(largest, std::min(k, data.max_neighbors()));
  }
  return largest;
}

}  // namespace detail

GRAPHDIM_INLINE std::span<const method> methods() {
#define GRAPHDIM_DESCRIBE(function, ...) \
  detail::describe<function##_options, function>(detail::listed::function),
  static constexpr std::array list{GRAPHDIM_FOR_EACH_METHOD(GRAPHDIM_DESCRIBE)};
#undef GRAPHDIM_DESCRIBE
  return list;
}

GRAPHDIM_INLINE std::span<const method> discrete_methods() {
#define GRAPHDIM_DESCRIBE(function, ...) \
  detail::counting_copies(detail::describe<function##_options, function>(detail::listed::function)),
  static constexpr std::array list{GRAPHDIM_FOR_EACH_DISCRETE_METHOD(GRAPHDIM_DESCRIBE)};
#undef GRAPHDIM_DESCRIBE
  return list;
}

GRAPHDIM_INLINE const method& find_method(std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto list : {methods(), discrete_methods()}) {
    for (const method& each : list) {
      if (each.name == name) return each;
      names.push_back(each.name);
    }
  }
  detail::fail<option_error>("there is no method ", wording::in_quotes(name),
                             "; the methods are: ", wording::joined(names));
}

GRAPHDIM_INLINE std::vector<estimate_outcome> estimate_each(const data_source& source,
                                                            std::span<const method_call> calls,
                                                            const run_options& run) {
  bool shares_data = false;
  for (const method_call& call : calls) {
    const method& chosen = find_method(call.name);
    chosen.options(call.options);
    shares_data = shares_data || !chosen.samples_rows;
  }
  std::optional<data_source> shared;
  if (shares_data) {
    const dataset data = source.prepare(run);
    shared.emplace(data);
    // If this search fails, as for lack of memory, each method makes its own, and some may do.
    if (const std::size_t k = detail::shared_k(data, calls); k > 0 && calls.size() > 1)
      detail::failure_of([&] { data.neighbors(k, run); });
  }

  std::vector<estimate_outcome> outcomes;
  outcomes.reserve(calls.size());
  for (const method_call& call : calls) {
    const method& chosen = find_method(call.name);
    outcomes.push_back(detail::attempt(call.name, [&] {
      return chosen.estimate(chosen.samples_rows ? source : *shared, call.options, run);
    }));
  }
  return outcomes;
}

GRAPHDIM_INLINE std::vector<estimate_outcome> estimate_all(const data_source& source,
                                                           const run_options& run) {
  std::vector<method_call> calls;
  for (const method& each : methods()) calls.push_back({std::string(each.name)});
  return estimate_each(source, calls, run);
}

}  // namespace graphdim
