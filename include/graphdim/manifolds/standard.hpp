#pragma once

#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/manifold.hpp>
#include <vector>

// The field's 24 benchmark manifolds (Hein and Audibert 2005, Campadelli et al. 2015), with the
// names, shapes and distributions that they have in scikit-dimension.

namespace graphdim {

std::vector<manifold> standard_manifolds();

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/manifolds/standard.ipp>
#endif
