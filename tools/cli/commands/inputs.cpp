#include "commands/inputs.hpp"

#include <algorithm>
#include <new>
#include <optional>

#include "io/words.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {
namespace {

/// Calls `visit` with each cloud that can be read.
void read_clouds(const request& asked, failure_log& failures, clouds_in_a_file allowed,
                 const std::function<void(const input_cloud&, const run_options&)>& visit) {
  for (std::size_t i = 0; i < asked.files.size(); ++i) {
    const file_name name(asked.files[i]);
    const std::string place =
        asked.files.size() > 1 ? text(" (", i + 1, " of ", asked.files.size(), ")") : "";
    std::optional<data_file> file;
    std::vector<std::string> arrays;
    failures.guard(subject{name.path}.file_name(), [&] {
      std::vector<std::string> found = file.emplace(name).clouds(asked.reading);
      require(allowed == clouds_in_a_file::any || found.size() == 1, "holds the arrays ",
              listed(found), "; pick one with --arrays");
      arrays = std::move(found);
    });
    for (const std::string& array : arrays) {
      const subject about{.file = name.path, .array = array};
      const run_options run = run_options_for(asked, about.file_name() + place);
      std::optional<input_cloud> input;
      failures.guard(about.file_name(), [&] { input.emplace(*file, about, asked, run); });
      if (input) visit(*input, run);
    }
  }
}

}  // namespace

void failure_log::add(const plan_failure& failure) {
  if (!failure.is_expected) {
    tell_user(failure.text());
    errors_.push_back(failure);
    return;
  }
  auto same = std::ranges::find_if(
      subjects_by_message_, [&](const auto& entry) { return entry.first == failure.message; });
  if (same == subjects_by_message_.end())
    same = subjects_by_message_.insert(same, {failure.message, {}});
  same->second.push_back(failure.subject);
}

void failure_log::guard(const std::string& subject, const std::function<void()>& work) {
  try {
    work();
  } catch (const error& failure) {
    add({subject, failure.what()});
  } catch (const std::bad_alloc& failure) {
    add({subject, message_of(failure)});
  }
}

int failure_log::finish() const {
  constexpr std::size_t most_named = 3;
  clear_progress();
  for (const auto& [message, subjects] : subjects_by_message_) {
    tell_user(text(subjects.size() <= most_named
                       ? listed(subjects)
                       : text(subjects[0], " and ", grouped(subjects.size() - 1), " more"),
                   ": ", message));
  }
  return errors_.empty() ? 0 : 1;
}

run_options run_options_for(const request& asked, const std::string& name) {
  return {.threads = asked.threads,
          .seed = asked.seed,
          .on_progress = [name](const progress& state) { return show_progress(name, state); }};
}

void for_each_cloud(const request& asked, failure_log& failures,
                    const std::function<void(const input_cloud&, const run_options&)>& visit,
                    clouds_in_a_file allowed) {
  read_clouds(asked, failures, allowed, [&](const input_cloud& input, const run_options& run) {
    failures.guard(input.about().file_name(), [&] {
      try {
        visit(input, run);
      } catch (const error& failure) {
        fail(input.explained(failure.what()));
      }
    });
  });
}

input_cloud read_queries(const request& asked) {
  const file_name name(asked.queries_file);
  const subject file_only{name.path};
  return naming_errors(file_only.file_name(), [&] {
    request reading = asked;
    reading.reading.is_distance_matrix = false;  // their distances to the points are not square
    const data_file file(name);
    const std::vector<std::string> arrays = file.clouds(reading.reading);
    require(arrays.size() == 1, "holds the arrays ", listed(arrays), "; name one as FILE:NAME");
    input_cloud queries(file, {.file = name.path, .array = arrays[0]}, reading,
                        run_options_for(asked, file_only.file_name()));
    require_finite(queries.contents());
    return queries;
  });
}

void require_same_order(std::vector<std::string> first, std::vector<std::string> second,
                        std::string_view noun, std::string_view other) {
  if (first == second) return;
  std::ranges::sort(first);
  std::ranges::sort(second);
  require(first != second, "has the same ", noun, " as ", other, ", but in another order");
}

void require_same_columns(const table& points, const table& queries) {
  const auto names_in = [](const table& input) {
    std::vector<std::string> names;
    names.reserve(input.kept_columns.size());
    for (const std::size_t c : input.kept_columns) names.emplace_back(input.file_columns.name(c));
    return names;
  };
  require_same_order(names_in(queries), names_in(points), "columns", "the queries");
}

void for_each_batch(const request& asked, failure_log& failures,
                    const std::function<void(const cloud_batch&, const run_options&)>& visit) {
  // Enough to keep many threads busy, and little enough to hold and to see results come.
  constexpr std::size_t most_clouds = 256;
  constexpr std::size_t most_numbers = std::size_t{1} << 25U;
  cloud_batch batch;
  std::size_t numbers = 0;
  const auto flush = [&] {
    if (batch.clouds.empty()) return;
    const std::string others = batch.clouds.size() > 1 ? " to " + batch.clouds.back().name : "";
    visit(batch, run_options_for(asked, batch.clouds[0].name + others));
    batch = {};
    numbers = 0;
  };
  read_clouds(asked, failures, clouds_in_a_file::any,
              [&](const input_cloud& input, const run_options& /*run*/) {
                batch.inputs.push_back(input);
                batch.clouds.push_back(input.for_library());
                numbers += input.contents().numbers.rows() * input.contents().numbers.columns();
                if (batch.clouds.size() == most_clouds || numbers >= most_numbers) flush();
              });
  flush();
}

}  // namespace graphdim::cli
