#pragma once

#include <cstddef>
#include <graphdim/detail/search/searcher.hpp>
#include <span>

namespace graphdim::detail {

struct search_query {
  point_index name;      ///< As the job knows it.
  point_index position;  ///< In the order of the points that it comes from.
  point_index row;       ///< Among the points that it comes from.
  point_index label;     ///< It skips the points with this label.
  double radius;
};

/// The queries of a job, of whichever kind, in the order in which a searcher takes them.
class query_list {
 public:
  /// `order` has the row at each position: of the outside points if the job has any, and else of
  /// the searcher's own.
  query_list(const search_job& job, std::span<const point_index> order)
      : job_(job), order_(order), is_outside_(job.is_outside()) {}

  const search_job& job() const { return job_; }
  std::size_t size() const { return job_.count(order_.size()); }

  search_query operator[](std::size_t i) const {
    const point_index position = job_.component ? job_.askers[i] : static_cast<point_index>(i);
    const point_index row = order_[position];
    const point_index name = is_outside_ ? row : position;
    return {name, position, row, is_outside_ ? no_point : job_.label_of(position),
            job_.radius ? job_.radius(name) : unbounded};
  }

 private:
  const search_job& job_;
  std::span<const point_index> order_;
  bool is_outside_;
};

}  // namespace graphdim::detail
