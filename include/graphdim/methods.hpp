#pragma once

// The whole library, and on top of it everything by name: methods, geometries and their options,
// plans of several calls, stacks of clouds, and results in words.

#include <graphdim/graphdim.hpp>
#include <graphdim/plans/geometry.hpp>
#include <graphdim/plans/method.hpp>
#include <graphdim/plans/neighborhoods.hpp>
#include <graphdim/plans/plan.hpp>
#include <graphdim/plans/sentences.hpp>
#include <graphdim/plans/stack.hpp>
