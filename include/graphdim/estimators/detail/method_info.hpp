#pragma once

#include <array>
#include <graphdim/core/settings.hpp>
#include <graphdim/graph/space.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace graphdim::detail {

/// The name of a method, and what it needs from its input.
struct method_info {
  std::string_view name;
  abilities needs{};
};

/// A refusal names the other methods without compiling them. A test holds this to `methods()`.
inline constexpr auto method_directory = std::to_array<method_info>({
    {"auto", {.any_distance = true, .locally_euclidean = true}},
    {"reach", {.neighbor_identities = true, .locally_euclidean = true}},
    {"mst-degree", {.tree = true, .locally_euclidean = true}},
    {"mutual-neighbors", {.neighbor_identities = true, .locally_euclidean = true}},
    {"lb"},
    {"fsa"},
    {"cgh", {.any_distance = true}},
    {"srh", {.any_distance = true}},
    {"twonn"},
    {"mle"},
    {"gride"},
    {"abide", {.neighbor_identities = true}},
    {"pca", {.coordinates = true}},
    {"danco", {.neighbor_identities = true, .any_distance = true, .locally_euclidean = true}},
    {"ess", {.neighbor_identities = true, .any_distance = true, .locally_euclidean = true}},
    {"tle", {.neighbor_identities = true, .any_distance = true, .locally_euclidean = true}},
    {"mind"},
    {"mom"},
    {"corrint", {.neighbor_identities = true, .any_distance = true}},
    {"fishers", {.coordinates = true}},
    {"ph", {.any_distance = true, .tree = true}},
});

inline std::string methods_valid_for(const abilities& offers) {
  std::vector<std::string_view> names;
  for (const method_info& method : method_directory)
    if (offers.covers(method.needs)) names.push_back(method.name);
  return join(names);
}

}  // namespace graphdim::detail
