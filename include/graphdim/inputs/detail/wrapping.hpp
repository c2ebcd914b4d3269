#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/points/distinct_points.hpp>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Finds the widest stretch of a circle that holds no value, to within a bin.
class gap_finder {
 public:
  /// Expects a place from -1/2 to 1/2.
  void add(double place) {
    const auto bin = static_cast<std::size_t>(std::clamp((place + 0.5) * bins, 0.0, bins - 1.0));
    ranges_[bin] = {std::min(ranges_[bin].low, place), std::max(ranges_[bin].high, place)};
  }

  struct gap {
    double middle = 0;  ///< From -1/2 to 1/2.
    double width = 0;
  };

  gap widest() const {
    double previous = -1;
    for (const range& bin : ranges_) previous = std::max(previous, bin.high);
    previous -= 1;
    gap best;
    for (const range& bin : ranges_) {
      if (bin.low > bin.high) continue;
      if (bin.low - previous > best.width) best = {(previous + bin.low) / 2, bin.low - previous};
      previous = bin.high;
    }
    return {best.middle - std::rint(best.middle), best.width};
  }

 private:
  static constexpr int bins = 32;
  struct range {
    double low = 1, high = -1;
  };
  std::array<range, bins> ranges_{};
};

/// Brings each periodic column into one period, cut at its widest gap, so that values on the box's
/// edge meet. Returns the widths of the gaps as shares of the period.
inline std::vector<double> wrap_columns(matrix<double>& points, std::span<const double> periods,
                                        const run_options& run) {
  std::vector<double> widths(periods.size(), 1);
  parallel_chunks(periods.size(), 32, run, "wrapping", [&](loop_chunk share) {
    const auto for_each_periodic = [&](const auto& visit) {
      for (std::size_t i = 0; i < points.rows(); ++i)
        for (std::size_t c = share.begin; c < share.end; ++c)
          if (periods[c] > 0) visit(points(i, c), periods[c], c - share.begin);
    };
    std::vector<gap_finder> finders(share.end - share.begin);
    for_each_periodic([&](double& x, double period, std::size_t c) {
      if (std::abs(x) > period) x = std::fmod(x, period);
      x -= period * ((x > period / 2) - (x < -period / 2));
      finders[c].add(x / period);
    });
    std::vector<double> cuts;
    for (std::size_t c = share.begin; c < share.end; ++c) {
      const gap_finder::gap gap = finders[c - share.begin].widest();
      cuts.push_back(gap.middle * periods[c]);
      if (periods[c] > 0) widths[c] = gap.width;
    }
    for_each_periodic([&](double& x, double period, std::size_t c) {
      x -= period * (cuts[c] > 0 ? (x > cuts[c]) : -(x < cuts[c]));
    });
  });
  return widths;
}

/// A gap of this share of the period is wider than a neighbourhood, so the column can be cut there.
inline constexpr double narrowest_cut = 0.125;

struct wrapped_points {
  distinct_points distinct;
  // For each varying column:
  std::vector<double> periods{};  ///< Infinite where no pair is nearer across the edge.
  std::vector<bool> closed{};     ///< Whether the data go all the way round.
};

/// Checks the user's periods, and repeats one that is for all the columns.
inline std::vector<double> period_of_each_column(std::vector<double> periods, std::size_t columns) {
  for (const double period : periods) {
    require<option_error>(period >= 0 && std::isfinite(period), "a period is ", period,
                          "; give a positive length, or 0 for a column that is not periodic");
  }
  if (periods.size() == 1) periods.assign(columns, double{periods[0]});
  require<option_error>(periods.size() == columns, "there are ", periods.size(), " periods for ",
                        columns, " columns; give one for each column, or one for all");
  return periods;
}

inline wrapped_points wrap_points(const point_source& points, std::vector<double> periods,
                                  std::size_t at_most, const run_options& run) {
  periods = period_of_each_column(std::move(periods), points.columns());
  refuse_distance_matrix(points);
  matrix<double> copy(points.rows(), points.columns());
  read_rows(points, points.rows(), run, std::identity(),
            [&](std::size_t i, auto row) { std::ranges::copy(row, copy.row(i).begin()); });
  const std::vector<double> gaps = wrap_columns(copy, periods, run);

  wrapped_points wrapped{find_distinct_points(copy, at_most, run)};
  const provenance& origin = wrapped.distinct.origin;
  for (const std::size_t c : origin.varying_columns) {
    wrapped.periods.push_back(gaps[c] >= 0.5 ? std::numeric_limits<double>::infinity()
                                             : periods[c] / origin.unit);
    wrapped.closed.push_back(gaps[c] < narrowest_cut);
  }
  return wrapped;
}

}  // namespace graphdim::detail
