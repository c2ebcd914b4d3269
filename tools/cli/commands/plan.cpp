#include "commands/plan.hpp"

#include <algorithm>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <sstream>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// What is left to choose once a calibration has fixed the statistic.
struct calibrated_options : classify_options {
  void for_each_option(auto visit) {
    visit("priors", priors);
    visit("cap", cap);
  }
};

void apply_setting(const std::string& word, const std::vector<configurable*>& targets) {
  const std::size_t equals = word.find('=');
  require(equals != std::string::npos, "it takes OPTION=VALUE");
  const std::size_t dot = word.substr(0, equals).find('.');
  const std::string option = word.substr(dot + 1, equals - (dot + 1));  // npos + 1 is 0
  std::vector<std::string> known;
  bool is_used = false;
  for (configurable* target : targets) {
    if (dot != std::string::npos && target->name != word.substr(0, dot)) continue;
    for (const auto& [name, value] : target->list({})) {
      if (std::ranges::count(known, name) == 0) known.push_back(name);
      if (name != option) continue;
      is_used = true;
      target->given[option] = word.substr(equals + 1);
      target->parameters();
    }
  }
  require(is_used || !known.empty() || dot == std::string::npos, word.substr(0, dot),
          " is not among the methods asked for");
  require(is_used, "there is no option ", in_quotes(option),
          "; the options are: ", detail::join(known));
}

/// Numbers in their order, then words.
bool label_precedes(const answer& a, const answer& b) {
  const auto key = [](const std::string& label) {
    return std::pair(parse_number(label, '.').value_or(HUGE_VAL), std::string_view(label));
  };
  return key(*a.about.group) < key(*b.about.group);
}

}  // namespace

void apply_settings(const std::vector<std::string>& words,
                    const std::vector<configurable*>& targets) {
  for (const std::string& word : words) {
    try {
      apply_setting(word, targets);
    } catch (const error& failure) {
      throw usage_error("--set ", word, ": ", failure.what());
    }
  }
}

method_plan::method_plan(const request& asked, const std::string& usual,
                         std::vector<configurable*> others)
    : grouping_{asked.grouping.equal_size, asked.grouping.size} {
  const auto add = [&](const method& chosen) {
    if (std::ranges::count(methods_, chosen.name, &configurable::name) == 0)
      methods_.push_back({std::string(chosen.name), chosen.options});
  };
  try {
    for (const std::string& list : asked.methods.empty() ? std::vector{usual} : asked.methods) {
      for (const std::string_view name : split(list, ',')) {
        is_all_ = is_all_ || name == "all";
        for (const method& chosen : name == "all" ? methods() : std::span(&find_method(name), 1))
          add(chosen);
      }
    }
  } catch (const error& failure) {
    throw usage_error(failure.what());
  }
  if (!asked.calibration_file.empty()) use_calibration(asked);
  for (configurable& chosen : methods_) others.push_back(&chosen);
  apply_settings(asked.settings, others);
}

void method_plan::use_calibration(const request& asked) {
  try {
    const file_bytes file = as_text(map_file(asked.calibration_file));
    std::istringstream words(std::string(file.view.substr(0, 16'000'000)));  // beyond any real one
    calibration_ = load_calibration(words);
  } catch (const error& failure) {
    fail(asked.calibration_file, ": ", failure.what());
  }
  const std::string name(calibration_->statistic.name());
  if (!asked.methods.empty() && (methods_.size() > 1 || methods_[0].name != name))
    throw usage_error(asked.calibration_file, " calibrates ", name, "; leave out --method");
  methods_ = {{name, [](const settings& given) {
                 return list_options(parse_options<calibrated_options>(given));
               }}};
}

std::pair<method_plan, method_plan> method_plan::first_and_rest() const {
  std::pair plans(*this, *this);
  plans.first.methods_.resize(1);
  plans.second.methods_.erase(plans.second.methods_.begin());
  return plans;
}

dimension_estimate method_plan::run_one(const configurable& chosen, const data_source& source,
                                        const run_options& run) const {
  if (!calibration_) return find_method(chosen.name).estimate(source, chosen.given, run);
  return classify(source, *calibration_, parse_options<calibrated_options>(chosen.given), run);
}

std::vector<answer> method_plan::run(const data_case& data, failure_log& failures,
                                     failure_log& skipped) const {
  // `auto` draws its own sample, so it runs apart and answers as it would alone.
  const auto runs_apart = [&](const configurable& chosen) {
    return methods_.size() == 1 || chosen.name == "auto";
  };
  std::vector<method_call> calls;
  for (const configurable& chosen : methods_)
    if (!runs_apart(chosen)) calls.push_back({chosen.name, chosen.given});
  std::vector<estimate_outcome> shared;
  if (!calls.empty()) shared = estimate_each(data.source, calls, data.run());

  std::vector<answer> answers;
  auto next_shared = shared.begin();
  for (const configurable& chosen : methods_) {
    const auto run_alone = [&] { return run_one(chosen, data.source, data.run()); };
    estimate_outcome outcome = methods_.size() == 1 ? estimate_outcome{chosen.name, run_alone()}
                               : runs_apart(chosen) ? detail::attempt(chosen.name, run_alone)
                                                    : *next_shared++;
    if (!outcome.result) {
      const std::string name = outcome.error.starts_with(chosen.name) ? "" : chosen.name + ": ";
      (is_all_ ? skipped : failures).add(data.about, name + outcome.error);
      continue;
    }
    data.annotate(outcome.result->notes);
    answers.push_back({data.about, chosen.name, chosen.parameters(), std::move(*outcome.result)});
  }
  require(!is_all_ || !answers.empty() || methods_.empty(), "no method could use it");
  return answers;
}

std::vector<answer> method_plan::run_by_group(const data_case& data, failure_log& failures,
                                              failure_log& skipped) const {
  const dataset points = data.source.prepare(data.run());
  std::vector<answer> answers;
  for (const configurable& chosen : methods_) {
    const auto estimator = [&](const dataset& group, const run_options& run) {
      return run_one(chosen, group, run);
    };
    for (group_estimate& group :
         estimate_groups(points, data.file.contents().labels, estimator, grouping_, data.run())) {
      subject about = data.about;
      about.group = group.name;
      if (!group.result) {
        skipped.add(about, group.error);
        continue;
      }
      data.annotate(group.result->notes);
      answers.push_back({about, chosen.name, chosen.parameters(), std::move(*group.result)});
    }
  }
  if (answers.empty()) failures.add(data.about, "no group could be estimated");
  std::ranges::stable_sort(answers, label_precedes);
  return answers;
}

}  // namespace graphdim::cli
