#pragma once

#include <functional>
#include <graphdim/plans/sentences.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "commands/input_cloud.hpp"

// The loops over the files' clouds. One that cannot be used is logged, and the others go on.

namespace graphdim::cli {

/// What went wrong, for the user and for the exit status.
class failure_log {
 public:
  /// An expected failure waits for `finish`, and any other is told at once.
  void add(const plan_failure& failure);
  /// Runs `work` and logs what it throws, but for a failure to write, which ends the command.
  void guard(const std::string& subject, const std::function<void()>& work);
  /// Tells each expected failure once, with all that it befell, and returns the exit status.
  int finish() const;

  /// Those that were not expected.
  const std::vector<plan_failure>& errors() const { return errors_; }

 private:
  std::vector<plan_failure> errors_;
  std::vector<std::pair<std::string, std::vector<std::string>>> subjects_by_message_;
};

/// `name` is what the progress bar shows.
run_options run_options_for(const request& asked, const std::string& name);

enum class clouds_in_a_file { any, one };

void for_each_cloud(const request& asked, failure_log& failures,
                    const std::function<void(const input_cloud&, const run_options&)>& visit,
                    clouds_in_a_file allowed = clouds_in_a_file::any);

/// The one cloud of --queries, read as the other files are. Throws if it cannot be used.
input_cloud read_queries(const request& asked);

/// Throws if two lists hold the same names in another order. `noun` says what they name, and
/// `other` whose the first is.
void require_same_order(std::vector<std::string> first, std::vector<std::string> second,
                        std::string_view noun, std::string_view other);
void require_same_columns(const table& points, const table& queries);

/// Clouds that are in memory together, so that the library can work on them side by side.
struct cloud_batch {
  std::vector<input_cloud> inputs;
  std::vector<named_cloud> clouds;  ///< One for each input.
};

void for_each_batch(const request& asked, failure_log& failures,
                    const std::function<void(const cloud_batch&, const run_options&)>& visit);

}  // namespace graphdim::cli
