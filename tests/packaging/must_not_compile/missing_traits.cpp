#include <graphdim/points/point_source.hpp>

struct cloud {};

template <>
struct graphdim::point_traits<cloud> {
  static int rows(const cloud& /*points*/) { return 0; }
  static int columns(const cloud& /*points*/) { return 0; }
};

const graphdim::point_source source = cloud();
