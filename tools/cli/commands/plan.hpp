#pragma once

#include <graphdim/estimators/calibration/calibration.hpp>
#include <graphdim/estimators/groups.hpp>
#include <graphdim/methods.hpp>
#include <optional>
#include <string>
#include <vector>

#include "commands/cases.hpp"

namespace graphdim::cli {

/// Something that --set can reach: a method, the scale curve or the local dimension.
struct configurable {
  std::string name;
  option_list (*list)(const settings&);
  settings given{};

  option_list parameters() const { return list(given); }
};

template <class Options>
configurable configurable_for(const char* name) {
  return {name, [](const settings& given) { return list_options(parse_options<Options>(given)); }};
}

/// "k=5" goes to every target that has a k, and "mle.k=5" to one. Throws `usage_error` if a setting
/// reaches none or is malformed.
void apply_settings(const std::vector<std::string>& words,
                    const std::vector<configurable*>& targets);

/// The methods that the user asked for.
class method_plan {
 public:
  /// `usual` stands in for a missing --method. `others` get their share of the settings.
  method_plan(const request& asked, const std::string& usual,
              std::vector<configurable*> others = {});

  /// Under "all", a method that fails is reported to `skipped`; it is a failure only if all do.
  std::vector<answer> run(const data_case& data, failure_log& failures, failure_log& skipped) const;
  std::vector<answer> run_by_group(const data_case& data, failure_log& failures,
                                   failure_log& skipped) const;

  /// The plan of the first method alone, and of the others.
  std::pair<method_plan, method_plan> first_and_rest() const;

 private:
  void use_calibration(const request& asked);
  dimension_estimate run_one(const configurable& method, const data_source& source,
                             const run_options& run) const;

  std::vector<configurable> methods_;
  bool is_all_ = false;
  std::optional<calibration> calibration_;
  group_options grouping_;
};

}  // namespace graphdim::cli
