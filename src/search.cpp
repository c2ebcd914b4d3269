#include <graphdim/detail/search/euclidean_search.ipp>

namespace graphdim::detail {

template neighbor_graph euclidean_neighbors(matrix_view<float>, const matrix_view<float>*,
                                            std::size_t, const run_options&);
template neighbor_graph euclidean_neighbors(matrix_view<double>, const matrix_view<double>*,
                                            std::size_t, const run_options&);
template spanning_tree euclidean_tree(matrix_view<float>, const neighbor_graph*,
                                      const run_options&);
template spanning_tree euclidean_tree(matrix_view<double>, const neighbor_graph*,
                                      const run_options&);

}  // namespace graphdim::detail
