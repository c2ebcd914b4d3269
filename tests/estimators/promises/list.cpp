#include <algorithm>
#include <memory>
#include <vector>

#include "every_method.hpp"

using namespace promises;

namespace {

/// Records each search of the whole cloud.
class watched_space final : public detail::space {
 public:
  explicit watched_space(const dataset& data) : inner_(data.space()) {}

  mutable std::vector<std::size_t> searches;
  std::size_t affordable_k = max_rows;  ///< A search for more runs out of memory.

  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    if (k > affordable_k) throw std::bad_alloc();
    searches.push_back(k);
    return inner_->neighbors(k, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    if (queries.size() == size()) searches.push_back(k);
    return inner_->query(queries, among, k, run);
  }
  std::string description() const override { return inner_->description(); }
  abilities offers() const override { return inner_->offers(); }
  std::size_t size() const override { return inner_->size(); }
  double distance(std::size_t i, std::size_t j) const override { return inner_->distance(i, j); }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    return inner_->tree(known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return inner_->subset(points);
  }
  point_block coordinates() const override { return inner_->coordinates(); }
  std::optional<point_block> given_columns() const override { return inner_->given_columns(); }

 private:
  std::shared_ptr<const space> inner_;
};

}  // namespace

TEST_CASE("an unknown name is refused with the list of methods") {
  CHECK_THROWS_WITH(find_method("two-nn"), says("twonn, mle"));
}

TEST_CASE("all methods together search the cloud once and answer as they do alone") {
  const row_list points = bent_cube(GENERATE(70U, 400U));
  const dataset plain(points);
  const auto watched = std::make_shared<watched_space>(plain);
  const auto outcomes = estimate_all(dataset(watched, plain.origin()));
  CHECK(watched->searches.size() == 1);
  REQUIRE(outcomes.size() == methods().size());
  for (const estimate_outcome& outcome : outcomes) {
    INFO(outcome.name << ": " << outcome.error);
    REQUIRE(outcome.result);
    CHECK(outcome.result->value == result_of(find_method(outcome.name), points).value);
  }
}

TEST_CASE("one method that fails loses no other, and costs no search") {
  const dataset plain(bent_cube());
  const auto watched = std::make_shared<watched_space>(plain);
  const std::vector<method_call> calls{{"mom", {{"k", "900"}}}, {"mle", {{"k", "12"}}}};
  const auto outcomes = estimate_each(dataset(watched, plain.origin()), calls);
  CHECK_THAT(outcomes[0].error, says("901 distinct points"));
  CHECK(outcomes[1].result->dimension == 3);
  CHECK(watched->searches == std::vector<std::size_t>{12});

  const run_options stop{
      .on_progress = [](const progress& now) { return now.stage != "estimating"; }};
  CHECK_THROWS_AS(estimate_each(plain, calls, stop), cancelled);
  CHECK_THROWS_WITH(estimate_each(plain, std::vector<method_call>{{"mle", {{"k", "many"}}}}),
                    says("whole number"));
}

TEST_CASE("a method that runs out of memory says how much it needs and what to lower") {
  const dataset plain(bent_cube(1000));
  const auto watched = std::make_shared<watched_space>(plain);
  watched->affordable_k = 20;
  const dataset data(watched, plain.origin());
  const auto outcomes = estimate_each(data, std::vector<method_call>{{"twonn"}, {"mom"}, {"mle"}});
  CHECK(outcomes[0].get().dimension == 3);
  CHECK(outcomes[2].get().dimension == 3);
  CHECK(outcomes[1].kind == error_kind::memory);
  CHECK(outcomes[1].bytes_needed == 1000 * 100 * 12);
  CHECK_THAT(outcomes[1].error, says("100 neighbours a point needs at least 1.2 MB; lower k"));
  CHECK_THROWS_AS(outcomes[1].get(), out_of_memory);
  CHECK_THROWS_AS(mom(data), out_of_memory);

  const auto too_large = [](const dataset&, const run_options&) {
    return dimension_estimate{.value = matrix<double>(max_rows, max_rows)(0, 0)};
  };
  CHECK_THAT(estimate_groups(plain, std::vector<int>(1000), too_large)[0].error,
             says("one array needed") && says("give fewer rows"));
}
