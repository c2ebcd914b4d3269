#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>

#include "race.hpp"

namespace {

graphdim::run_options options(const race_job& job) {
  return {.threads = static_cast<int>(job.threads),
          .instructions = static_cast<graphdim::instruction_set>(job.setting)};
}

}  // namespace

// Each result lives until the next call.

RACE_EXPORT const std::uint32_t* neighbors(const race_job* job) {
  static graphdim::neighbor_graph graph;
  graph = {};
  job->with_points([&](auto view) { graph = graphdim::knn_graph(view, job->k, options(*job)); });
  return graph.neighbors(0).data();
}

RACE_EXPORT const graphdim::edge* tree(const race_job* job) {
  static graphdim::spanning_tree result;
  result = {};
  job->with_points(
      [&](auto view) { result = graphdim::minimum_spanning_tree(view, options(*job)); });
  return result.edges().data();
}
