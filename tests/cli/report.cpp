#include <iostream>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

const std::string markup_name = "<img src=x onerror=\"document.title='ran'\">&amp;";

/// Two files and a bad one, with markup in a file's name, a column's name, a label and the title.
shell_result make_report(const workspace& here) {
  const style labelled{.above = "<b>kind,<i>note,x,y\n",
                       .before = [](auto i) { return i % 2 == 0 ? "</svg><u>,a," : "b,a,"; }};
  here.save(markup_name + ".csv", written(random_values(200, 2), labelled));
  here.save("b.csv", written(random_values(200, 2, 2), labelled));
  here.save("c.csv", "no numbers");
  return here.run("graphdim report *.csv --group-by 1 --title '</title><s>' -o page.html");
}

TEST_CASE("the report holds every panel, escapes names and survives a bad file") {
  const workspace here;
  CHECK(make_report(here).status == 1);
  const std::string page = here.load("page.html");
  for (const char* words : {"Across files", "By group", "How sure it is", "Dimension over scale",
                            "Methods side by side", "Dimension at each point", "Settings",
                            "c.csv: has no rows of numbers", "b.csv: 2<"})
    CHECK(page.find(words) != std::string::npos);
  for (const char* words : {"<img", "<b>", "<i>", "<u>", "<s>", "nan", "href=\"", "src=\""})
    CHECK(page.find(words) == std::string::npos);
}

TEST_CASE("a report is made from a sample, a line, and input without coordinates") {
  const workspace here;
  here.run("graphdim sample cube-1 -n 400 -o line.npy; graphdim graph line.npy -k 20 -o g");
  for (const char* input : {"line.npy --panel-points 150", "line.npy --metric manhattan",
                            "g/distances.npy --input neighbors"}) {
    const auto [status, page, err] = here.run(text("graphdim report -o - ", input));
    CAPTURE(input, err);
    CHECK(status == 0);
    CHECK(page.find("\"number\">1<") != std::string::npos);
    CHECK(page.find("nan") == std::string::npos);
  }
}

TEST_CASE("a report puts numbered files in order, and leaves the others where they were") {
  const workspace here;
  for (const char* name : {"start", "layer_1", "layer_10", "layer_2", "end"})
    here.save_npy(text(name, ".npy"), random_values(60, 2));
  const std::string page = here.run("graphdim report start.npy layer_*.npy end.npy -m lb -o -").out;
  std::vector<std::size_t> places;
  for (const char* name : {"start", "layer_1", "layer_2", "layer_10", "end"})
    places.push_back(page.find(text(">", name, "</text>")));
  CHECK(std::ranges::is_sorted(places));
  CHECK(places.back() != std::string::npos);
}

// Runs in the page: opens every section, presses every button, and parses what would be saved.
constexpr const char* page_check = R"js(<script>
for (const section of document.querySelectorAll("details")) section.open = true;
const saved = [];
const RealBlob = Blob;
window.Blob = function (parts, kind) { saved.push(parts[0]); return new RealBlob(parts, kind); };
HTMLAnchorElement.prototype.click = () => {};
for (const button of document.querySelectorAll("button")) button.click();
const valid = saved.map(markup => new DOMParser().parseFromString(markup, "image/svg+xml"))
    .filter(file => !file.querySelector("parsererror") && file.querySelector("svg text"));
const clipped = [...document.querySelectorAll("svg text")].filter(label => {
  const inner = label.getBoundingClientRect(), outer = label.closest("svg").getBoundingClientRect();
  return inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
});
const overflows = document.documentElement.scrollWidth > innerWidth;
document.body.textContent = `saved ${valid.length}, clipped ${clipped.length}, overflows ${overflows}, ` +
    `requests ${performance.getEntriesByType("resource").length}, images ${document.images.length}.`;
</script>)js";

TEST_CASE("the report lays out and saves its plots in Chromium", "[browser]") {
  const workspace here;
  const std::string browser(trimmed(
      here.run("command -v chromium || command -v chromium-browser || command -v google-chrome")
          .out));
  if (browser.empty()) {
    std::cout << "skipped: no Chromium\n";
    return;
  }
  make_report(here);
  here.save("checked.html", here.load("page.html") + page_check);
  // Chromium's sandbox cannot start as root, as in a container.
  const std::string shown =
      here.run(browser +
               " --headless $([ $(id -u) = 0 ] && echo --no-sandbox) --disable-gpu "
               "--disable-background-networking --user-data-dir=\"$PWD/profile\" "
               "--window-size=1280,900 --dump-dom \"file://$PWD/checked.html\"")
          .out;
  CHECK_THAT(shown, says("saved 11, clipped 0, overflows false, requests 0, images 0."));
  CHECK_THAT(shown, says("<title>&lt;/title&gt;&lt;s&gt;</title>"));
}

}  // namespace
}  // namespace graphdim::cli::testing
