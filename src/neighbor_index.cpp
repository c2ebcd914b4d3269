#include <graphdim/inputs/neighbor_index.ipp>
