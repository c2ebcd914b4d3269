#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/settings.hpp>
#include <graphdim/graphdim.hpp>
#include <span>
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
constexpr method describe(std::string_view summary) {
  return {Options::method.name,
          summary,
          Options::method.needs,
          [](const settings& given) { return list_options(parse_options<Options>(given)); },
          [](const settings& given) { return parse_options<Options>(given).neighbors(); },
          [](const data_source& data, const settings& given, const run_options& run) {
            return Estimator(data, parse_options<Options>(given), run);
          }};
}

}  // namespace detail

inline std::span<const method> methods() {
  using detail::describe;
  static constexpr std::array list{
      // The default

      // The paper's classifiers and baselines
      describe<levina_bickel_options, levina_bickel>("Levina and Bickel's maximum likelihood"),

      // The field's other methods
  };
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

}  // namespace graphdim
