// Simulates a part of the default method's prior, and writes the features of each sample.
//
//     calibrate_default PART SEED FIRST COUNT OUTPUT [THREADS]
//
// default/run names the parts, and default/records.py reads the output.

#include <fstream>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/default/prepared.hpp>
#include <graphdim/estimators/default/views.hpp>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "default/supplements.hpp"

namespace {

using namespace graphdim;
namespace joint = detail::joint;

/// One view: the sample's number, its dimension, the log of the noise over its yardstick (NaN if
/// there is none), the lengths of the sample's list and of a candidate's list, and the number of
/// candidates. Then the sample's list, and each candidate's dimension and list.
void add_record(joint::feature_list& out, std::uint64_t number, prior::Index dimension,
                double noise, const joint::features& view) {
  out.add(number, dimension, noise, view.sample.values.size(), view.candidates[0].values.size(),
          view.candidates.size());
  for (const float value : view.sample.values) out.add(value);
  for (std::size_t i = 0; i < view.candidates.size(); ++i) {
    out.add(view.dimensions[i]);
    for (const float value : view.candidates[i].values) out.add(value);
  }
}

/// A sample is skipped if a map overflowed, or if rounding left too few distinct points.
bool is_usable(const prior::sample& drawn, const run_options& run) {
  return drawn.points.isFinite().all() && dataset(drawn.points, run).size() >= joint::min_points;
}

joint::feature_list for_reader(const prior::sample& drawn, const run_options& run) {
  joint::feature_list out;
  if (!is_usable(drawn, run)) return out;
  const joint::evidence found = joint::prepare_sample(drawn.points, {.adapt = false}, run).found;
  add_record(out, run.seed, drawn.dimension,
             drawn.noise > 0 ? std::log(drawn.noise / joint::noise_yardstick(found)) : NAN,
             joint::describe(found));
  return out;
}

/// Empty for a sample that the reader settles alone.
joint::feature_list for_arbiter(const prior::sample& drawn, const run_options& run) {
  joint::feature_list out;
  if (!is_usable(drawn, run)) return out;
  const bool adapt = run.seed % 8 > 0;
  joint::prepared_sample sample = joint::prepare_sample(drawn.points, {.adapt = adapt}, run);
  const auto views = joint::gather_views(std::move(sample.found), adapt, run);
  if (views.size() == 1) return out;
  for (const joint::view& seen : views)
    add_record(out, run.seed, drawn.dimension, NAN, joint::describe_for_arbiter(seen));
  return out;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6 && argc != 7) {
    std::cerr << "usage: calibrate_default PART SEED FIRST COUNT OUTPUT [THREADS]\n";
    return 2;
  }
  const std::map<std::string_view, prior::sample (*)(std::uint64_t, std::uint64_t)> of_arbiter{
      {"world", prior::draw_world_sample},
      {"rough", prior::draw_rough_sample},
      {"turntable", prior::draw_turntable_sample},
      {"plain", prior::draw_plain_sample}};
  const auto draw = of_arbiter.find(argv[1]);
  prior::part from{};
  if (draw == of_arbiter.end()) detail::parse_option("PART", argv[1], from);
  const std::uint64_t seed = std::stoull(argv[2]);
  const std::size_t first = std::stoull(argv[3]);
  std::vector<joint::feature_list> records(std::stoull(argv[4]));
  const run_options run{.threads = argc == 7 ? std::stoi(argv[6]) : 0};
  parallel_for(records.size(), 1, run, "", [&](std::size_t i) {
    const run_options one = detail::nested(run, first + i);
    records[i] = draw == of_arbiter.end()
                     ? for_reader(prior::draw_sample(from, seed, first + i), one)
                     : for_arbiter(draw->second(seed, first + i), one);
  });
  std::ofstream out(argv[5], std::ios::binary);
  for (const auto& record : records)
    out.write(reinterpret_cast<const char*>(record.values.data()),
              static_cast<std::streamsize>(record.values.size() * sizeof(float)));
  return out.flush() ? 0 : 1;
}
