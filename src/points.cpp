// The two lowest layers, core/ and points/.

#include <graphdim/core/cpu_limits.ipp>
#include <graphdim/core/parallel.ipp>
#include <graphdim/points/distance_matrix_check.ipp>
#include <graphdim/points/distinct_points.ipp>
#include <graphdim/points/identical_rows.ipp>
#include <graphdim/points/point_source.ipp>

namespace graphdim {

template point_block point_source::convert<float>(const run_options&) const;
template point_block point_source::convert<double>(const run_options&) const;

}  // namespace graphdim
