#include <graphdim/plans/detail/stored_rows.ipp>
#include <graphdim/plans/geometry.ipp>
#include <graphdim/plans/method.ipp>
#include <graphdim/plans/plan.ipp>
#include <graphdim/plans/sentences.ipp>
#include <graphdim/plans/stack.ipp>
#include <graphdim/points/standardize.ipp>
