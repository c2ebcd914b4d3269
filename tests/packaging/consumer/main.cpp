#include <graphdim/graphdim.hpp>

int main() { return graphdim::estimate(graphdim::sample_sphere(500, 4)).dimension == 4 ? 0 : 1; }
