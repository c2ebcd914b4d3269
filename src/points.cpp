// The two lowest layers, core/ and points/.

#include <graphdim/core/cpu_limits.ipp>
#include <graphdim/core/parallel.ipp>
#include <graphdim/points/distance_matrix_check.ipp>
#include <graphdim/points/distinct_points.ipp>
#include <graphdim/points/identical_rows.ipp>
#include <graphdim/points/point_source.ipp>
#include <graphdim/points/row_passes.ipp>

namespace graphdim {

template point_block point_source::convert<float>(const run_options&) const;
template point_block point_source::convert<double>(const run_options&) const;

namespace detail {

using row_list = std::span<const point_index>;

template bool are_finite(std::span<const float>);
template bool are_finite(std::span<const double>);
template std::vector<double> centroid_of(matrix_view<float>, row_list, const run_options&,
                                         const float*);
template std::vector<double> centroid_of(matrix_view<double>, row_list, const run_options&,
                                         const double*);
template std::vector<double> squares_from(std::span<const double>, matrix_view<float>, row_list,
                                          const run_options&);
template std::vector<double> squares_from(std::span<const double>, matrix_view<double>, row_list,
                                          const run_options&);

}  // namespace detail
}  // namespace graphdim
