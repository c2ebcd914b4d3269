#pragma once

#include <cstddef>
#include <graphdim/graph/detail/kernels/interface.hpp>
#include <graphdim/graph/detail/searcher.hpp>
#include <span>

namespace graphdim::detail {

/// The queries of a job, lined up so that consecutive ones are near each other.
class packet_queries {
 public:
  struct query {
    point_index name;      ///< As the job knows it.
    point_index position;  ///< In the order of the points that it comes from.
    point_index row;
    point_index label;
    double radius;
  };

  /// `order` is the kd order of the job's queries if it has any, and else that of the tree.
  packet_queries(const search_job& job, const kd_tree& tree, std::span<const point_index> order)
      : job_(job),
        tree_(tree),
        order_(order),
        slot_labels_(job.component ? tree.label_slots(job.component) : buffer<point_index>()) {}

  const search_job& job() const { return job_; }
  std::size_t size() const { return job_.count(tree_.size); }

  query operator[](std::size_t i) const {
    const point_index position = job_.component ? job_.askers[i] : static_cast<point_index>(i);
    const point_index row = order_[position];
    if (job_.queries) return {row, position, row, no_point, unbounded};
    if (!job_.component) return {position, position, row, position, unbounded};
    return {position, position, row, job_.component[position], job_.radius(position)};
  }

  /// Sets what all the packets of this job share.
  void equip(packet& queries) const {
    queries.tree = &tree_;
    queries.scattered = job_.queries != nullptr;
    queries.coordinates = buffer<float>(leaf_size * tree_.columns, 0);
    queries.point_labels = job_.component;
    queries.slot_labels = slot_labels_.data();
  }

 private:
  const search_job& job_;
  const kd_tree& tree_;
  std::span<const point_index> order_;
  buffer<point_index> slot_labels_;
};

inline query_set first_queries(std::size_t count) { return ~query_set{0} >> (leaf_size - count); }

}  // namespace graphdim::detail
