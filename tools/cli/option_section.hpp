#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <graphdim/core/settings.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/words.hpp"

namespace graphdim::cli {

/// Lists an option with its kind of value only; errors explain which options go together.
class plain_help : public CLI::Formatter {
 public:
  plain_help() {
    column_width(28);
    label("SUBCOMMAND", "COMMAND");
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
  }
};

/// One section of a command's options. Values are converted here, since CLI11 reads "010" as octal
/// and lets "-1" wrap round.
class section {
 public:
  section(CLI::App& app, std::string title) : app_(app), title_(std::move(title)) {}

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
    return app_.add_flag_callback(name, [&target] { target = true; }, help)->group(title_);
  }

  /// --NAME and --no-NAME.
  void either(const std::string& name, std::optional<bool>& target, const std::string& yes,
              const std::string& no) {
    auto* on = app_.add_flag_callback("--" + name, [&target] { target = true; }, yes);
    app_.add_flag_callback(
            "--no-" + name, [&target] { target = false; }, no)
        ->group(title_)
        ->excludes(on->group(title_));
  }

  CLI::Option* parsed(const std::string& name, const std::string& kind, const std::string& help,
                      const std::function<void(const std::string&)>& use) {
    const auto use_all = [use](const CLI::results_t& words) {
      for (const std::string& word : words) use(word);
      return true;
    };
    return app_.add_option(name, CLI::callback_t(use_all), help)->type_name(kind)->group(title_);
  }

  CLI::Option* word(const std::string& name, const std::string& kind, std::string& target,
                    const std::string& help) {
    return parsed(name, kind, help, [&target](const std::string& given) { target = given; });
  }

  CLI::Option* words(const std::string& name, const std::string& kind,
                     std::vector<std::string>& target, const std::string& help) {
    return parsed(name, kind, help,
                  [&target](const std::string& given) { target.push_back(given); })
        ->take_all();
  }

  template <class Number>
  CLI::Option* number(const std::string& name, Number& target, const std::string& help,
                      int least = 0) {
    return parsed(name, "N", help, [&target, name, least](const std::string& given) {
      const std::string shown = name.substr(name.find("--"));
      double value = 0;
      read_option(shown, given, value);
      require(value >= least, shown, " must be at least ", least, ", not ", given);
      read_option(shown, given, target);
    });
  }

  /// One of the names of an enum of the library.
  template <class Enum>
  CLI::Option* named(const std::string& name, Enum& target, const std::string& help) {
    return parsed(name, "NAME", help,
                  [&target, name](const std::string& given) { read_option(name, given, target); });
  }

  /// Choices of one or two letters are not listed in an error.
  template <class Target, class Value>
  CLI::Option* choice(const std::string& name, Target& target,
                      const std::vector<std::pair<std::string, Value>>& choices,
                      const std::string& help) {
    return parsed(name, "NAME", help, [&target, name, choices](const std::string& given) {
      std::vector<std::string> names;
      for (const auto& [choice_name, value] : choices) {
        if (choice_name == given) return void(target = value);
        if (choice_name.size() > 2) names.push_back(choice_name);
      }
      fail(name, " is one of ", joined(names), ", not ", in_quotes(given));
    });
  }

 private:
  CLI::App& app_;
  std::string title_;
};

}  // namespace graphdim::cli
