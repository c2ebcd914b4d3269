#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/features.hpp>
#include <graphdim/estimators/default/layers.hpp>
#include <graphdim/estimators/default/posterior.hpp>
#include <graphdim/estimators/default/reader_tables.hpp>
#include <utility>
#include <vector>

// The reader: the networks that give the posterior of the dimension from one view of a cloud. They
// stand in for the densities of the paper's eq. 11. tools/calibrate/default/fit_reader.py fits
// them.

namespace graphdim::detail::joint {

struct reader_network {
  dense_layer context_1, context_2;      ///< From the sample's features to a context.
  dense_layer guess;                     ///< From the context to a `first_guess`.
  dense_layer steer;                     ///< From the context to each candidate's hidden units.
  dense_layer candidate_1, candidate_2;  ///< From a candidate's features to its hidden units.
  dense_layer output;                    ///< Its score, and the two numbers of `noise_reading`.
};

/// An autoencoder of the simulated samples: it rebuilds badly what it has not seen.
struct novelty_network {
  dense_layer encode_1, encode_2, decode_1, decode_2;
};

struct reader_model {
  feature_scaling sample_scaling, candidate_scaling;
  novelty_network novelty;
  std::vector<reader_network> networks{};
};

inline const reader_model& shipped_reader() {
  static const reader_model shipped = [] {
    table_reader scaling(reader_tables::scaling);
    table_reader novelty(reader_tables::novelty);
    reader_model model{scaling.scaling(),
                       scaling.scaling(),
                       {novelty.layer(), novelty.layer(), novelty.layer(), novelty.layer()}};
    for (table_reader table(reader_tables::networks); !table.done();) {
      model.networks.push_back({table.layer(), table.layer(), table.layer(), table.layer(),
                                table.layer(), table.layer(), table.layer()});
    }
    return model;
  }();
  return shipped;
}

/// What the noise is, if a candidate is the dimension.
struct noise_reading {
  double log_odds = 0;  ///< That there is any.
  double log_size = 0;  ///< Over `noise_yardstick`.
};

/// The mean over the reader's networks.
struct reading {
  distribution posterior;
  std::vector<noise_reading> noise;  ///< For each entry of the posterior.
  double novelty = 0;                ///< 1% of the simulated samples exceed 1.
};

inline double measure_novelty(const novelty_network& net, const matrix<float>& sample,
                              const run_options& run) {
  const matrix<float> code = net.encode_2(activate(net.encode_1(sample, run)), run);
  const matrix<float> rebuilt = net.decode_2(activate(net.decode_1(code, run)), run);
  double sum = 0;
  for (std::size_t c = 0; c < sample.columns(); ++c)
    sum += std::pow(rebuilt(0, c) - sample(0, c), 2);
  return sum / real(sample.columns()) / reader_tables::novelty_limit;
}

inline reading read(const features& input, const run_options& caller) {
  const run_options run = nested(caller, 0);
  const reader_model& model = shipped_reader();
  const matrix<float> sample = model.sample_scaling({&input.sample, 1});
  matrix<float> candidates = model.candidate_scaling(input.candidates, first_guess::columns);
  const std::size_t count = candidates.rows();
  const double weight = 1 / real(model.networks.size());

  reading result{with_no_probability(input.dimensions), std::vector<noise_reading>(count),
                 measure_novelty(model.novelty, sample, run)};
  for (const reader_network& net : model.networks) {
    const auto context = activate(net.context_2(activate(net.context_1(sample, run)), run));
    const first_guess guess(net.guess(context, run).row(0));
    guess.place(input.dimensions, candidates);
    const auto hidden =
        activate(plus_row(net.candidate_1(candidates, run), net.steer(context, run).row(0)));
    const matrix<float> out = net.output(activate(net.candidate_2(hidden, run)), run);

    std::vector<double> scores(count);
    for (std::size_t i = 0; i < count; ++i) {
      scores[i] = guess.score(input.dimensions[i], out(i, 0));
      result.noise[i].log_odds += weight * out(i, 1);
      result.noise[i].log_size += weight * out(i, 2);
    }
    add_probabilities(result.posterior, softmax(std::move(scores)), weight);
  }
  return result;
}

}  // namespace graphdim::detail::joint
