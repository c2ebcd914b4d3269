#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <nanoflann.hpp>

#include "race.hpp"

namespace {

using graphdim::detail::buffer;

template <class Scalar, int Columns>
struct cloud {
  graphdim::matrix_view<Scalar> points;

  std::size_t kdtree_get_point_count() const { return points.rows(); }
  Scalar kdtree_get_pt(std::size_t i, std::size_t c) const {
    return points
        .data()[i * (Columns > 0 ? static_cast<std::size_t>(Columns) : points.columns()) + c];
  }
  bool kdtree_get_bbox(auto&) const { return false; }
};

/// nanoflann at its best: the number of columns fixed when compiling, and queries in tree order.
template <int Columns, class Scalar>
buffer<std::uint32_t> search(graphdim::matrix_view<Scalar> points, const race_job& job) {
  using source = cloud<Scalar, Columns>;
  using metric = std::conditional_t<(Columns > 0), nanoflann::L2_Simple_Adaptor<Scalar, source>,
                                    nanoflann::L2_Adaptor<Scalar, source>>;
  const source data{points};
  nanoflann::KDTreeSingleIndexAdaptorParams settings(job.setting);
#if NANOFLANN_VERSION >= 0x150
  settings.n_thread_build = static_cast<unsigned>(job.threads);
#endif
  const nanoflann::KDTreeSingleIndexAdaptor<metric, source, Columns> index(
      static_cast<int>(job.columns), data, settings);
#if NANOFLANN_VERSION >= 0x150
  const auto& order = index.vAcc_;
#else
  const auto& order = index.vAcc;
#endif

  const std::size_t k = job.k + 1;  // with the point itself
  const buffer<std::uint32_t> found(job.rows * k);
  const buffer<Scalar> squares(job.rows * k);
  graphdim::parallel_for(
      job.rows, 256, {.threads = static_cast<int>(job.threads)}, "", [&](std::size_t i) {
        const std::size_t row = order[i];
        index.knnSearch(points.row(row).data(), k, &found[row * k], &squares[row * k]);
      });
  return found;
}

}  // namespace

RACE_EXPORT const std::uint32_t* neighbors(const race_job* job) {
  static buffer<std::uint32_t> found;
  found = {};
  job->with_points([&](auto view) {
    switch (job->columns) {
      case 2:
        found = search<2>(view, *job);
        break;
      case 3:
        found = search<3>(view, *job);
        break;
      case 5:
        found = search<5>(view, *job);
        break;
      case 8:
        found = search<8>(view, *job);
        break;
      default:
        found = search<-1>(view, *job);
    }
  });
  return found.data();
}
