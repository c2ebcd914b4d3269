#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/paper.hpp>
#include <graphdim/manifolds/standard.hpp>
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
std::vector<manifold> manifold_catalog();

/// An entry of the catalog or a member of a family. Throws `option_error` if there is none of that
/// name.
manifold find_manifold(std::string_view name);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/manifolds/catalog.ipp>
#endif
