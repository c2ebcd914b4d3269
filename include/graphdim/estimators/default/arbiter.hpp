#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/estimators/default/arbiter_tables.hpp>
#include <graphdim/estimators/default/features.hpp>
#include <graphdim/estimators/default/layers.hpp>
#include <graphdim/estimators/default/posterior.hpp>
#include <span>
#include <utility>
#include <vector>

// The arbiter: the networks that give the posterior of the dimension from all the views of a cloud.
// Each view votes on each of its candidates, and says how far that vote should be trusted. On
// textbook clouds the arbiter defers to the reader, which was fitted to many more of them.
// tools/calibrate/default/fit_arbiter.py fits them.

namespace graphdim::detail::joint {

struct arbiter_network {
  dense_layer context_1, context_2;  ///< From a view's features to its context.
  dense_layer overview;              ///< From the first view's context and the mean of all.
  /// From the overview to a `first_guess`, and the log odds of no dimension and of deferring.
  dense_layer guess;
  dense_layer steer;  ///< From a context and the overview to that view's candidates.
  dense_layer candidate_1, candidate_2;  ///< From a candidate's features to its hidden units.
  dense_layer vote;                      ///< Its score, and the log of the trust in that.
};

struct arbiter_model {
  feature_scaling view_scaling, candidate_scaling;
  std::vector<arbiter_network> networks{};
};

inline const arbiter_model& shipped_arbiter() {
  static const arbiter_model shipped = [] {
    table_reader scaling(arbiter_tables::scaling);
    arbiter_model model{scaling.scaling(), scaling.scaling()};
    for (table_reader table(arbiter_tables::networks); !table.done();) {
      model.networks.push_back({table.layer(), table.layer(), table.layer(), table.layer(),
                                table.layer(), table.layer(), table.layer(), table.layer()});
    }
    return model;
  }();
  return shipped;
}

/// The mean over the arbiter's networks.
struct ruling {
  distribution posterior;  ///< If the cloud has a dimension.
  double log_odds_of_none = 0;
};

/// One row: `left` and then `right`.
inline matrix<float> joined(std::span<const float> left, std::span<const float> right) {
  matrix<float> both(1, left.size() + right.size());
  std::ranges::copy(right, std::ranges::copy(left, both.data()).out);
  return both;
}

inline std::vector<float> mean_row(const matrix<float>& rows) {
  std::vector<float> means(rows.columns());
  for (std::size_t i = 0; i < rows.rows(); ++i)
    add_multiple(means.data(), rows.row(i).data(), means.size(),
                 1 / static_cast<float>(rows.rows()));
  return means;
}

/// The votes on one dimension.
struct ballot {
  std::vector<double> scores, log_trusts;

  double outcome() const {
    const std::vector<double> trusts = softmax(log_trusts);
    return dot_product(scores.data(), trusts.data(), scores.size());
  }
};

/// `views` begins with the points as given, and `as_given` is the reader's posterior of those.
inline ruling arbitrate(std::span<const features> views, const distribution& as_given,
                        const run_options& caller) {
  const run_options run = nested(caller, 0);
  const arbiter_model& model = shipped_arbiter();
  std::vector<feature_list> samples;
  std::vector<matrix<float>> candidates;
  std::vector<std::size_t> dimensions;
  for (const features& seen : views) {
    samples.push_back(seen.sample);
    candidates.push_back(model.candidate_scaling(seen.candidates, first_guess::columns));
    dimensions.insert(dimensions.end(), seen.dimensions.begin(), seen.dimensions.end());
  }
  std::ranges::sort(dimensions);
  dimensions.erase(std::unique(dimensions.begin(), dimensions.end()), dimensions.end());
  const matrix<float> scaled = model.view_scaling(samples);
  const double weight = 1 / real(model.networks.size());

  std::vector<double> of_reader(dimensions.size());
  for (std::size_t i = 0, at = 0; i < as_given.size(); ++i) {
    while (dimensions[at] < views[0].dimensions[i]) ++at;
    of_reader[at] = as_given[i].probability;
  }

  ruling result{with_no_probability(dimensions)};
  for (const arbiter_network& net : model.networks) {
    const auto contexts = activate(net.context_2(activate(net.context_1(scaled, run)), run));
    const auto overview = activate(net.overview(joined(contexts.row(0), mean_row(contexts)), run));
    const matrix<float> guesses = net.guess(overview, run);
    const first_guess guess(guesses.row(0));
    result.log_odds_of_none += weight * guesses(0, 2);

    std::vector<ballot> ballots(dimensions.back() + 1);
    for (std::size_t v = 0; v < views.size(); ++v) {
      guess.place(views[v].dimensions, candidates[v]);
      const matrix<float> steer = net.steer(joined(contexts.row(v), overview.row(0)), run);
      const auto hidden = activate(plus_row(net.candidate_1(candidates[v], run), steer.row(0)));
      const matrix<float> votes = net.vote(activate(net.candidate_2(hidden, run)), run);
      for (std::size_t i = 0; i < votes.rows(); ++i) {
        ballots[views[v].dimensions[i]].scores.push_back(votes(i, 0));
        ballots[views[v].dimensions[i]].log_trusts.push_back(votes(i, 1));
      }
    }
    std::vector<double> scores;
    scores.reserve(dimensions.size());
    for (const std::size_t d : dimensions) scores.push_back(guess.score(d, ballots[d].outcome()));
    const double deference = 1 / (1 + std::exp(-guesses(0, 3)));
    add_probabilities(result.posterior, softmax(std::move(scores)), weight * (1 - deference));
    add_probabilities(result.posterior, of_reader, weight * deference);
  }
  return result;
}

}  // namespace graphdim::detail::joint
