// Simulates the default estimator's prior and writes the features of each sample for
// default/fit.py.
//
//     calibrate_default PART SEED FIRST COUNT OUTPUT [THREADS]
//
// Each record is float32: the true dimension, the log of the noise over its yardstick (NaN
// if clean), the lengths of the sample's list and of a candidate's list, the number of candidates,
// the sample's number; then the sample's list, and each candidate's dimension and list.

#include <fstream>
#include <graphdim/core/settings.hpp>
#include <graphdim/graph/dataset.hpp>
#include <iostream>
#include <string>
#include <vector>

#include "default/prior.hpp"

namespace {

using namespace graphdim;
namespace joint = detail::joint;

/// Empty if rounding left too few distinct points, or a map overflowed.
std::vector<float> simulate(prior::part from, std::uint64_t seed, std::uint64_t number) {
  const prior::sample drawn = prior::draw_sample(from, seed, number);
  if (!drawn.points.isFinite().all()) return {};
  const run_options run{.threads = 1, .seed = number};
  const dataset data(drawn.points, run);
  if (data.size() < joint::min_points) return {};
  const joint::evidence found = joint::gather_evidence(data.coordinates(), run);
  const joint::features features = joint::describe(found);

  joint::feature_list record;
  record.add(drawn.dimension,
             drawn.noise > 0 ? std::log(drawn.noise / joint::noise_yardstick(found)) : NAN,
             features.sample.values.size(), features.candidates[0].values.size(),
             features.candidates.size(), number);
  for (const float value : features.sample.values) record.add(value);
  for (std::size_t i = 0; i < features.candidates.size(); ++i) {
    record.add(features.dimensions[i]);
    for (const float value : features.candidates[i].values) record.add(value);
  }
  return record.values;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6 && argc != 7) {
    std::cerr << "usage: calibrate_default PART SEED FIRST COUNT OUTPUT [THREADS]\n";
    return 2;
  }
  prior::part from{};
  detail::parse_option("PART", argv[1], from);
  const std::uint64_t seed = std::stoull(argv[2]);
  const std::size_t first = std::stoull(argv[3]), count = std::stoull(argv[4]);
  const run_options run{.threads = argc == 7 ? std::stoi(argv[6]) : 0};
  std::ofstream out(argv[5], std::ios::binary);
  constexpr std::size_t batch = 500;
  for (std::size_t done = 0; done < count && out; done += batch) {
    std::vector<std::vector<float>> records(std::min(batch, count - done));
    parallel_for(records.size(), 1, run, "",
                 [&](std::size_t i) { records[i] = simulate(from, seed, first + done + i); });
    for (const auto& record : records)
      out.write(reinterpret_cast<const char*>(record.data()),
                static_cast<std::streamsize>(record.size() * sizeof(float)));
    out.flush();
    std::cerr << "\rsimulated " << done + records.size() << " of " << count;
  }
  std::cerr << '\n';
  return out ? 0 : 1;
}
