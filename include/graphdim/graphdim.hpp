#pragma once

#include <graphdim/core/version.hpp>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/manifolds/basic.hpp>
