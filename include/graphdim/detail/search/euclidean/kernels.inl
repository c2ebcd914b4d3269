// The Euclidean kernels, compiled once for each instruction set: see simd/dispatch.hpp.

// clang-format off
#include <graphdim/detail/search/euclidean/measure.inl>
#include <graphdim/detail/search/euclidean/sketch_products.inl>
#include <graphdim/detail/search/walk/smallest_keys.inl>
#include <graphdim/detail/search/euclidean/descend.inl>
#include <graphdim/detail/search/walk/walk_filter.inl>
#include <graphdim/detail/search/sieve/sieve_filter.inl>
#include <graphdim/detail/search/gram/gram_filter.inl>
// clang-format on

inline constexpr kernel_set all_kernels{lanes,         fanout,         has_quad_products,
                                        add_squares,   roots_of_sums,  measure_in_tree,
                                        sort,          walk,           sieve,
                                        insert_sorted, sketch_panel,   multiply_panels,
                                        copy_tile,     least_by_group, places_within};
