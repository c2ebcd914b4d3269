#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/settings.hpp>
#include <graphdim/manifolds/catalog.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE std::vector<manifold> manifold_catalog() {
  std::vector<manifold> entries{{"swiss-roll", 2, sample_mixture_swiss_roll},
                                {"moebius", 2, sample_moebius_band}};
  for (const auto& list : {paper_manifolds(), standard_manifolds()})
    entries.insert(entries.end(), list.begin(), list.end());
  return entries;
}

GRAPHDIM_INLINE manifold find_manifold(std::string_view name) {
  std::vector<std::string> names;
  for (const manifold_family& family : manifold_families) {
    const std::string prefix = std::string(family.name) + '-';
    names.push_back(prefix + 'N');
    if (!name.starts_with(prefix)) continue;
    std::size_t dimension = 0;
    detail::parse_option("the N of " + names.back(), name.substr(prefix.size()), dimension);
    detail::require<option_error>(dimension >= 1, "the N of ", names.back(),
                                  " is its dimension, from 1 up");
    return {std::string(name), dimension, [=](std::size_t rows, std::uint64_t seed) {
              return family.sample(rows, dimension, seed);
            }};
  }
  for (manifold& entry : manifold_catalog()) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  detail::fail<option_error>("there is no manifold '", name,
                             "'; the manifolds are: ", detail::join(names));
}

}  // namespace graphdim
