#include <graphdim/methods.hpp>
#include <iostream>
#include <map>
#include <string>

int main() {
  const std::map<std::string, graphdim::matrix<double>> layers{
      {"early", graphdim::sample_sphere(400, 2, 1)},
      {"late", graphdim::sample_sphere(300, 5, 2)},
      {"short", graphdim::sample_sphere(8, 5, 3)},
  };
  for (const auto& layer : graphdim::estimate_stack(layers, {"mle", {{"k", 15}}})) {
    if (layer.result) {
      std::cout << graphdim::sentence_of(*layer.result, layer.name) << '\n';
    } else {
      std::cout << layer.name << ": " << layer.error << '\n';
    }
  }

  // Several methods, under a distance that is chosen at run time.
  auto plan = graphdim::make_plan({"twonn", "mle"}, {{"mle.k", 15}});
  plan.geometry = graphdim::parse_options<graphdim::geometry_options>({{"metric", "manhattan"}});
  for (const auto& outcome : graphdim::run_plan({"late", layers.at("late")}, plan))
    std::cout << outcome.name << ": " << outcome.get().value << '\n';
}
