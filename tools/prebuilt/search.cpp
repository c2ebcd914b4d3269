#include "prebuilt.hpp"

namespace graphdim::detail {

GRAPHDIM_SEARCH_INSTANCES(template, float);
GRAPHDIM_SEARCH_INSTANCES(template, double);

}  // namespace graphdim::detail
