#include <graphdim/points/point_source.hpp>

struct adaptor {
  std::size_t kdtree_get_point_count() const { return 0; }
  float kdtree_get_pt(std::size_t /*row*/, std::size_t /*column*/) const { return 0; }
};

const graphdim::point_source source = adaptor();
