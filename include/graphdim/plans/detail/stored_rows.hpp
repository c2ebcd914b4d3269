#pragma once

#include <graphdim/plans/plan.hpp>

// Reading no more of a cloud in storage than a plan needs.

namespace graphdim::detail {

/// The cloud with its rows in memory. If the plan has only methods that sample, and the cloud is
/// far larger than their sample, these are some of its rows, in order, and a note says so.
named_cloud load_rows(const named_cloud& stored, const estimate_plan& plan, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/detail/stored_rows.ipp>
#endif
