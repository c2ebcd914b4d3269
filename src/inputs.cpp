#include <graphdim/inputs/cosine.ipp>
#include <graphdim/inputs/delay_embedding.ipp>
#include <graphdim/inputs/distance_function.ipp>
#include <graphdim/inputs/distance_matrix.ipp>
#include <graphdim/inputs/neighbor_table.ipp>
#include <graphdim/inputs/norms.ipp>
#include <graphdim/inputs/periodic.ipp>
#include <graphdim/inputs/time_window.ipp>
