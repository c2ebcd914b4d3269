#include "commands/cases.hpp"

#include <graphdim/inputs/delay_embedding.hpp>
#include <new>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// Failures to write are not the input's fault, and end the whole command.
void log_failure_of(const subject& about, failure_log& failures,
                    const std::function<void()>& work) {
  try {
    work();
  } catch (const error& failure) {
    failures.add(about, failure.what());
  } catch (const std::bad_alloc& failure) {
    failures.add(about, message_of(failure));
  }
}

/// The library finds NaN as it reads. Looking again only then spares a large file a second pass.
void naming_bad_cells(const input_file& file, const std::function<void()>& work) {
  try {
    work();
  } catch (const error&) {
    require_finite(file.contents());
    throw;
  }
}

void for_each_embedding(const input_file& file, const geometry_options& geometry,
                        failure_log& failures, const std::function<void(const data_case&)>& visit) {
  const std::vector<double> series = file.series();
  const auto steps =
      embedding_options{geometry.lag, geometry.stride, geometry.time_window}.chosen_for(series);
  const note how{"delay-embedding", text("Embedded with --lag ", *steps.lag, " --stride ",
                                         *steps.stride, " --time-window ", *steps.window, ".")};
  for (const std::size_t delays : geometry.delays) {
    subject about = file.about();
    about.delays = delays;
    log_failure_of(about, failures, [&] {
      visit({file, about, embed_series(series, delays, steps, file.run()), {how}, *steps.stride});
    });
  }
}

}  // namespace

run_options run_options_for(const request& asked, const std::string& name) {
  return {.threads = asked.threads,
          .seed = asked.seed,
          .on_progress = [name](const progress& state) { return show_progress(name, state); }};
}

void for_each_file(const request& asked, failure_log& failures,
                   const std::function<void(const input_file&)>& visit, clouds_in_a_file allowed) {
  for (std::size_t i = 0; i < asked.files.size(); ++i) {
    const file_name name(asked.files[i]);
    const std::string place =
        asked.files.size() > 1 ? text(" (", i + 1, " of ", asked.files.size(), ")") : "";
    log_failure_of({name.path}, failures, [&] {
      const data_file file(name);
      const std::vector<std::string> clouds = file.clouds(asked.reading);
      require(allowed == clouds_in_a_file::any || clouds.size() == 1, "holds the arrays ",
              listed(clouds), "; pick one with --arrays");
      for (const std::string& cloud : clouds) {
        const subject about{.file = name.path, .array = cloud};
        log_failure_of(about, failures, [&] {
          const input_file input(file, about, asked,
                                 run_options_for(asked, about.file_name() + place));
          naming_bad_cells(input, [&] { visit(input); });
        });
      }
    });
  }
}

void for_each_case(const request& asked, failure_log& failures,
                   const std::function<void(const data_case&)>& visit) {
  for_each_file(asked, failures, [&](const input_file& file) {
    if (asked.geometry.delays.empty()) return visit({file, file.about(), file.source()});
    for_each_embedding(file, asked.geometry, failures, visit);
  });
}

}  // namespace graphdim::cli
