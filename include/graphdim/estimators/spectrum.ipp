#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/wording.hpp>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/estimators/spectrum/coordinates.hpp>
#include <graphdim/estimators/spectrum/count_signal.hpp>
#include <graphdim/estimators/spectrum/excerpt.hpp>
#include <graphdim/statistics/detail/count_rows.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The eigenvalues of the covariance matrix. Centring leaves one fewer than there are rows.
inline std::vector<double> principal_variances(const matrix<double>& values,
                                               const run_options& run) {
  const matrix<double> moments = second_moments(point_block(values.view()), run);
  double trace = 0;
  for (std::size_t i = 0; i < moments.rows(); ++i) trace += moments(i, i);
  require(std::isnormal(trace * spectrum_floor),
          trace < 1 ? "the rows do not vary, or too little for their squares to fit a double"
                    : "the squares of these numbers do not fit a double; rescale them");
  std::vector<double> variances = eigenvalues_of(moments, run);
  variances.resize(std::min(values.rows() - 1, values.columns()));
  for (double& value : variances) value = std::max(value, 0.0) / real(values.rows() - 1);
  return variances;
}

/// One call of `spectrum`. Each way of telling signal from noise fills in the same result.
class spectrum_finder {
 public:
  spectrum_finder(const point_source& source, const spectrum_options& options,
                  const run_options& run)
      : source_(source), options_(options), run_(run) {}

  linear_spectrum find() && {
    require_rows(source_.rows());
    const auto format =
        options_.adapt ? find_count_format(source_, whole_numbers::any) : std::nullopt;
    excerpt_ = choose_excerpt(source_, format.has_value(), options_.max_cells, run_);
    require_rows(excerpt_.rows.size());
    if (!format || !read_as_counts(*format)) read_as_given();
    describe();
    return std::move(result_);
  }

 private:
  static constexpr std::size_t fewest_rows = 4;
  static constexpr std::size_t most_rounds = 30;
  /// Up to this many columns, each may well be a coordinate of its own.
  static constexpr std::size_t short_table = 32;

  void require_rows(std::size_t distinct) const {
    require(distinct >= fewest_rows, "spectrum needs at least ", fewest_rows,
            " distinct points, but there are ", distinct, " in ", source_.rows(), " rows");
  }

  void add_note(const char* code, const auto&... words) {
    result_.notes.push_back({code, text(words...)});
  }

  bool wants_coordinates() const { return options_.coordinates && result_.signal_rank > 0; }
  std::size_t rank() const { return static_cast<std::size_t>(result_.signal_rank); }

  void take(separated_spectrum found, bool evened) {
    result_.signal_rank = static_cast<int>(found.rank);
    result_.eigenvalues = std::move(found.eigenvalues);
    result_.noise_edge = found.edge;
    result_.evened = evened;
  }

  void take_variances(const matrix<double>& values) {
    result_.variances = principal_variances(values, run_);
    result_.rows_used = values.rows();
    result_.columns_used = values.columns();
  }

  /// False if the numbers prove not to be counts.
  bool read_as_counts(count_format format) {
    constexpr std::size_t smallest_side = 8;
    const count_rows deep(source_, format, excerpt_.rows, run_);
    std::vector<point_index> rows = deep.rows();
    if (rows.size() < smallest_side) return false;
    const std::vector<point_index> chosen =
        choose_columns(deep, excerpt_.most_columns, run_).chosen;
    const auto counts_in = [&](const std::vector<point_index>& columns) {
      const auto to_counts = [&](sparse_row row) { return format.counts_of(std::move(row)); };
      return excerpt_reader(source_, columns, to_counts).read(rows, run_);
    };
    if (chosen.size() < smallest_side) return false;
    matrix<double> counts = counts_in(chosen);
    const auto columns = without_rare_columns(chosen, raised_counts(counts), rows.size());
    if (columns.size() < smallest_side) return false;
    if (columns.size() < chosen.size()) counts = counts_in(columns);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
      if (std::ranges::max(counts.row(i)) > 0) rows[kept++] = rows[i];
    rows.resize(kept);
    if (kept < smallest_side) return false;
    if (kept < counts.rows()) counts = counts_in(columns);

    auto found = find_count_signal(counts, most_rounds, run_);
    if (!found) return false;
    counts = {};
    take(std::move(found->spectrum), true);
    take_variances(excerpt_reader(source_, chosen).read(rows, run_));
    add_note("counts", "Read the columns as ",
             format.stored == count_format::form::raw ? "" : "normalised ",
             "counts: evened their noise, and counted the axes of ",
             found->is_logarithmic ? "the logarithms of their rates" : "their rates",
             ". The depth of a row is not among them.");
    if (kept < excerpt_.rows.size())
      add_note("shallow-rows", "Rows left out for their few counts: ", excerpt_.rows.size() - kept,
               ".");
    if (!wants_coordinates()) return true;

    const excerpt_reader logarithms(source_, columns, [&](sparse_row row) {
      return deep.logarithms_of(format.counts_of(std::move(row)));
    });
    const matrix<double> values = logarithms.read(rows, run_);
    noise_evener fit(values, baseline::column_means, std::vector(kept, 1.0), run_);
    fit.settle(values, 2, run_);
    result_.coordinates = evened_coordinates(logarithms, source_.rows(), values, fit, rank(), run_);
    return true;
  }

  void read_as_given() {
    const std::vector<point_index>& rows = excerpt_.rows;
    const auto chosen = widest_columns(source_, rows, excerpt_.most_columns, run_);
    const excerpt_reader reader(source_, chosen);
    const matrix<double> values = reader.read(rows, run_);
    take_variances(values);
    const std::vector<std::size_t> raised = raised_counts(values);
    varying_ = chosen.size() - static_cast<std::size_t>(std::ranges::count(raised, 0U));

    const std::size_t order = std::min(rows.size() - 1, varying_);
    const auto variances = std::span(result_.variances).first(order);
    const noise_reading even(variances, rank_rules::total(variances), rows.size() - 1, varying_);
    take({result_.variances, even.rank(), even.edge(even.rank())}, false);
    if (!read_as_exact(values, raised) && options_.adapt) {
      const auto columns = without_rare_columns(chosen, raised, rows.size());
      if (columns.size() == chosen.size()) {
        read_as_uneven(reader, values);
      } else if (columns.size() > 1) {
        const excerpt_reader common(source_, columns);
        read_as_uneven(common, common.read(rows, run_));
      }
    }
    if (wants_coordinates() && !result_.evened)
      result_.coordinates = plain_coordinates(reader, source_.rows(), values, rank(), run_);
  }

  /// The eigenvalues above rounding error, with an edge between them and the rest.
  void take_exact(std::vector<double> values, bool evened) {
    const std::size_t count = rank_rules::count_above(values, 0);
    const double edge = spectrum_floor * values[0];
    take({std::move(values), count, edge}, evened);
    add_note("noise-free", "The points lie in ", wording::counted(count, "dimension"),
             " up to rounding, so there is no noise to tell the signal from.");
  }

  /// Data without noise has eigenvalues of 0. A few of those may be mere bookkeeping, such as a
  /// column that sums the others, and columns of tiny units have them too.
  bool read_as_exact(const matrix<double>& values, std::span<const std::size_t> raised) {
    constexpr double fullest = 0.9;
    const auto common = without_rare_columns(first_indices(raised.size()), raised, values.rows());
    const double room = fullest * real(std::min(values.rows() - 1, common.size()));
    const std::size_t as_given = rank_rules::count_above(result_.variances, 0);
    if (varying_ > 1 && real(as_given) > room) return false;
    if (options_.adapt) {
      const std::vector<double> units = column_spreads(values.view());
      const std::vector<double> standard = principal_variances(in_units(values, units), run_);
      const std::size_t count = rank_rules::count_above(standard, 0);
      if (varying_ > 1 && real(count) > room) return false;
      if (count > as_given) {
        take_standardized(values, units, standard);
        return true;
      }
    }
    take_exact(result_.variances, false);
    return true;
  }

  void take_standardized(const matrix<double>& values, const std::vector<double>& units,
                         const std::vector<double>& standard) {
    take_exact(standard, true);
    if (!wants_coordinates()) return;
    const point_block points(values.view());
    const auto chosen = widest_columns(source_, excerpt_.rows, excerpt_.most_columns, run_);
    const matrix<double> axes = signal_axes(in_units(centered_rows(points), units), rank(), run_);
    result_.coordinates = project_rows(excerpt_reader(source_, chosen), source_.rows(),
                                       column_means(points), in_units(axes, units), run_);
  }

  /// Replaces the reading under even noise, unless that explains the data as well.
  void read_as_uneven(const excerpt_reader& reader, const matrix<double>& values) {
    noise_evener fit(values, baseline::column_means, std::vector(values.rows(), 1.0), run_);
    // Chance alone correlates columns, unless they are principal components already.
    const double by_chance = bulk_edge(real(values.rows()), real(values.columns())) - 1;
    if (values.columns() > 4 && fit.top_correlation() - 1 < by_chance / 10) {
      add_note("principal-components",
               "The columns are principal components already, so their noise is taken to be even. "
               "The count is surer on the data before that step.");
      return;
    }
    fit.settle(values, most_rounds, run_);
    if (fit.rank() == rank() && rank() > 0) return;
    separated_spectrum found = fit.whole_spectrum(run_);
    if (found.rank == 0 && read_as_own_axes()) return;
    if (found.rank == rank() || is_simpler_if_even(found.rank)) return;
    take(std::move(found), true);
    add_note("uneven-noise",
             "The noise differs by column or by row, so both were scaled to make it even.");
    if (wants_coordinates())
      result_.coordinates = evened_coordinates(reader, source_.rows(), values, fit, rank(), run_);
  }

  /// A level of noise for each column costs parameters, as further axes do. With few columns the
  /// further axes may cost fewer.
  bool is_simpler_if_even(std::size_t uneven_rank) const {
    const double columns = real(varying_);
    const double left = columns - real(rank());
    const double even_freedom = left * (left + 1) / 2 - 1;
    const double uneven_freedom =
        (std::pow(columns - real(uneven_rank), 2) - columns - real(uneven_rank)) / 2;
    // One eigenvalue is no evidence of a floor, unless there is room for no more.
    const bool has_floor = left > 1 || varying_ <= 3;
    return varying_ <= short_table && rank() > uneven_rank && has_floor &&
           even_freedom >= uneven_freedom;
  }

  /// A wide column that shares nothing with the others is loud noise, or an axis of its own. In a
  /// short table it is taken for an axis, if the other columns make a floor far below it.
  bool read_as_own_axes() {
    if (varying_ > short_table) return false;
    if (2 * (result_.columns_used - varying_) >= varying_) {
      take_exact(result_.variances, false);
      return true;
    }
    const double least_gap = 2 * rank() <= varying_ ? 4 : 25;
    return rank() > 0 && result_.variances[rank() - 1] > least_gap * result_.variances[rank()];
  }

  /// Whether a gap parts the signal from a bulk of several eigenvalues.
  bool ends_at_gap() const {
    const std::vector<double>& values = result_.eigenvalues;
    return rank() + 3 <= values.size() && values[rank() - 1] > 2 * result_.noise_edge;
  }

  void describe() {
    result_.points = source_.rows();
    result_.columns = source_.columns();
    result_.duplicates = excerpt_.duplicates;
    if (options_.coordinates && rank() == 0) result_.coordinates = {source_.rows(), 0};
    const std::span<const double> variances = result_.variances;
    result_.participation_ratio = rank_rules::participation(variances);
    result_.effective_rank =
        rank_rules::effective_rank(variances.first(rank_rules::count_above(variances, 0)));

    const bool cuts_columns =
        source_.columns() > excerpt_.most_columns && result_.columns_used == excerpt_.most_columns;
    if (excerpt_.samples_rows || cuts_columns) {
      add_note("sampled", "Used ", wording::counted(result_.rows_used, "row"),
               excerpt_.samples_rows ? " drawn at random" : "",
               cuts_columns ? text(" and the ", wording::grouped(result_.columns_used),
                                   " columns that vary most")
                            : "",
               ". More may show fainter axes.");
    }
    if (auto merged = duplicates_caution({.duplicates = result_.duplicates}))
      result_.notes.push_back(std::move(*merged));
    constexpr std::size_t faint_axes = 3;
    const bool has_noise = std::ranges::count(result_.notes, "noise-free", &note::code) == 0;
    if (rank() == 0) {
      add_note("no-leading-component",
               "The columns share no axis that chance would not give. They are noise, or else "
               "independent coordinates that all count.");
    } else if (has_noise && 2 * rank() > std::max(result_.eigenvalues.size(), 2 * short_table) &&
               !ends_at_gap()) {
      add_note("no-noise-floor",
               "The eigenvalues fall on and on with no floor of noise, so most axes count. The "
               "participation ratio says how few of them hold the variance.");
    } else if (rank() >= faint_axes &&
               result_.eigenvalues[rank() - faint_axes] < 1.25 * result_.noise_edge) {
      add_note("no-gap",
               "The axes fade into the noise with no gap, so more rows would show more of them.");
    }
  }

  const point_source& source_;
  const spectrum_options& options_;
  const run_options& run_;
  excerpt excerpt_;
  std::size_t varying_ = 0;  ///< The chosen columns that are not constant.
  linear_spectrum result_;
};

}  // namespace detail

GRAPHDIM_INLINE linear_spectrum spectrum(const point_source& points,
                                         const spectrum_options& options, const run_options& run) {
  constexpr std::size_t fewest_cells = 10'000;
  detail::require<option_error>(options.max_cells >= fewest_cells,
                                "spectrum needs max_cells of at least ", fewest_cells);
  return detail::spectrum_finder(points, options, run).find();
}

}  // namespace graphdim
