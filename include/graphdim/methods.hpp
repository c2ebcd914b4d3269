#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/estimators/outcome.hpp>
#include <graphdim/graphdim.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every method by name. Including this header and calling `methods()` compiles them all.

namespace graphdim {

struct method {
  std::string_view name;
  std::string_view summary;
  abilities needs;
  /// Every option with the value that it takes under these settings. Throws if they are malformed.
  option_list (*options)(const settings&);
  /// The k that it asks of the full data, or 0.
  std::size_t (*neighbors)(const settings&);
  dimension_estimate (*estimate)(const data_source&, const settings&, const run_options&);
};

namespace detail {

template <class Options,
          dimension_estimate (*Estimator)(const data_source&, const Options&, const run_options&)>
constexpr method describe(const method_info& entry) {
  return {entry.name,
          entry.summary,
          entry.needs,
          [](const settings& given) { return list_options(parse_options<Options>(given)); },
          [](const settings& given) { return parse_options<Options>(given).neighbors(); },
          [](const data_source& data, const settings& given, const run_options& run) {
            return Estimator(data, parse_options<Options>(given), run);
          }};
}

}  // namespace detail

inline std::span<const method> methods() {
#define GRAPHDIM_ENTRY(function, ...) \
  detail::describe<function##_options, function>(detail::listed::function),
  static constexpr std::array list{GRAPHDIM_FOR_EACH_METHOD(GRAPHDIM_ENTRY)};
#undef GRAPHDIM_ENTRY
  return list;
}

/// Throws `error` if there is none of that name.
inline const method& find_method(std::string_view name) {
  std::vector<std::string_view> names;
  for (const method& candidate : methods()) {
    if (candidate.name == name) return candidate;
    names.push_back(candidate.name);
  }
  detail::fail("there is no method '", name, "'; the methods are: ", detail::join(names));
}

/// A method by name, with the options to change.
struct method_call {
  std::string name;
  settings options{};
};

/// Runs the calls on one dataset, which is searched once, at the largest k that any of them needs.
/// A method that fails gives its message in place of a result. Throws `error` if the points, a name
/// or an option's spelling cannot be used, and `cancelled` if the callback asks for it.
inline std::vector<estimate_outcome> estimate_each(const data_source& source,
                                                   std::span<const method_call> calls,
                                                   const run_options& run = {}) {
  for (const method_call& call : calls) find_method(call.name).options(call.options);
  const dataset data = source.prepare(run);
  std::size_t largest_k = 0;
  for (const method_call& call : calls) {
    const method& chosen = find_method(call.name);
    const std::size_t k = chosen.neighbors(call.options);
    // A default k may shrink to what there is. A larger one that does not fit is refused
    // unsearched.
    const bool fits = k <= std::max(data.max_neighbors(), chosen.neighbors({}));
    if (fits && data.offers().covers(chosen.needs))
      largest_k = std::max(largest_k, std::min(k, data.max_neighbors()));
  }
  if (largest_k > 0) data.neighbors(largest_k, run);

  std::vector<estimate_outcome> outcomes;
  outcomes.reserve(calls.size());
  for (const method_call& call : calls) {
    outcomes.push_back(detail::attempt(
        call.name, [&] { return find_method(call.name).estimate(data, call.options, run); }));
  }
  return outcomes;
}

/// Every method with its defaults, in the order of `methods()`.
inline std::vector<estimate_outcome> estimate_all(const data_source& source,
                                                  const run_options& run = {}) {
  std::vector<method_call> calls;
  for (const method& each : methods()) calls.push_back({std::string(each.name)});
  return estimate_each(source, calls, run);
}

}  // namespace graphdim
