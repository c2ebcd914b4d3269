#include <graphdim/points/point_source.hpp>
#include <vector>

struct xy {
  float x, y;
};

const graphdim::point_source source = std::vector<xy>();
