#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/settings.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/paper.hpp>
#include <graphdim/manifolds/standard.hpp>
#include <string>
#include <string_view>
#include <vector>

// Every built-in manifold by name.

namespace graphdim {

/// A shape that comes in every dimension: `cube-8` is the cube of dimension 8.
struct manifold_family {
  std::string_view name;
  matrix<double> (*sample)(std::size_t rows, std::size_t dimension, std::uint64_t seed);
};

inline constexpr std::array<manifold_family, 5> manifold_families{{
    {"cube", sample_cube},
    {"ball", sample_ball},
    {"sphere", sample_sphere},
    {"gaussian", sample_gaussian},
    {"paraboloid", sample_paraboloid},
}};

/// The manifolds of fixed dimension: two plain surfaces, the paper's eight and the field's 24.
inline std::vector<manifold> manifold_catalog() {
  std::vector<manifold> entries{{"swiss-roll", 2, sample_mixture_swiss_roll},
                                {"moebius", 2, sample_moebius_band}};
  for (const auto& list : {paper_manifolds(), standard_manifolds()})
    entries.insert(entries.end(), list.begin(), list.end());
  return entries;
}

/// An entry of the catalog or a member of a family. Throws `error` if there is none of that name.
inline manifold find_manifold(std::string_view name) {
  std::vector<std::string> names;
  for (const manifold_family& family : manifold_families) {
    const std::string prefix = std::string(family.name) + '-';
    names.push_back(prefix + 'N');
    if (!name.starts_with(prefix)) continue;
    std::size_t dimension = 0;
    detail::parse_option("the N of " + names.back(), name.substr(prefix.size()), dimension);
    detail::require(dimension >= 1, "the N of ", names.back(), " is its dimension, from 1 up");
    return {std::string(name), dimension, [=](std::size_t rows, std::uint64_t seed) {
              return family.sample(rows, dimension, seed);
            }};
  }
  for (manifold& entry : manifold_catalog()) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  detail::fail("there is no manifold '", name, "'; the manifolds are: ", detail::join(names));
}

}  // namespace graphdim
