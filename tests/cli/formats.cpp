#include <cstdint>

#include "cli/packing.hpp"
#include "cli/tables.hpp"
#include "io/formats/compression.hpp"
#include "io/formats/npy.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {
namespace {

using name_list = std::vector<std::string>;

const values sample_matrix{{1.5, 0, -2}, {0, 0, 0}, {0, 4, 0}, {0.25, 0, 8}};

std::string sample_bytes(const std::string& name) {
  return std::string(map_file(text(GRAPHDIM_SAMPLES, "/", name)).view);
}

data_file opened(std::string content) { return data_file(owned_bytes(std::move(content))); }

template <class Stored>
std::string npy_list(const char* type, const std::vector<Stored>& items) {
  return npy_header(type, {items.size()}) + bytes_of(items);
}

TEST_CASE("files from NumPy, SciPy, safetensors and plyfile hold the same matrix, gzipped or not") {
  const std::string name = GENERATE("stored.npz", "compressed.npz", "csr.npz", "csc.npz", "coo.npz",
                                    "tensors.safetensors", "coordinate.mtx", "array.mtx",
                                    "text.ply", "little.ply", "big.ply");
  const std::string bytes = sample_bytes(name);
  for (const data_file& file : {opened(bytes), opened(gzipped(bytes))}) {
    for (const std::string& cloud : file.clouds({})) {
      CAPTURE(name, cloud);
      CHECK(values_of(file.read(cloud, {})) == sample_matrix);
    }
  }
  CHECK(values_of(read(sample_bytes("coordinate.mtx.gz"))) == sample_matrix);
}

TEST_CASE("a binary file that is cut short anywhere is refused") {
  const std::string name = GENERATE("compressed.npz", "csr.npz", "tensors.safetensors",
                                    "little.ply", "coordinate.mtx.gz");
  const std::string bytes = sample_bytes(name);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CAPTURE(name, size);
    CHECK_THROWS_AS(read(bytes.substr(0, size), {.arrays = {"*"}}), data_error);
  }
}

TEST_CASE("each matrix of an archive is a cloud, in natural order, and some can be picked") {
  const data_file file = opened(sample_bytes("compressed.npz"));
  CHECK(file.clouds({}) == name_list{"layer_2", "layer_10"});
  CHECK(file.clouds({.arrays = {"*_1?"}}) == name_list{"layer_10"});
  CHECK(file.clouds({.arrays = {"y,layer_2"}}) == name_list{"layer_2", "y"});
  CHECK_THAT(notes_of(file.read("layer_2", {})), says("Left out 'kind' and 'y'"));
  CHECK_THROWS_WITH(file.clouds({.arrays = {"z"}}), says("no array 'z'") && says("'layer_10'"));
  CHECK_THROWS_WITH(file.read_single({}), says("FILE:layer_2"));
  const std::string one = npy_file("'<f4'", "(1, 1)", bytes_of<float>({1}));
  const std::string four = npy_file("'<f4'", "(2, 2)", bytes_of<float>({1, 2, 3, 4}));
  CHECK(opened(zipped({{"n.npy", one}, {"x.npy", four}})).clouds({}) == name_list{"x"});
  CHECK_THROWS_WITH(opened(zipped({{"x.npy", one}, {"x.npy", four}})), says("two arrays named"));
  CHECK(opened(sample_bytes("tensors.safetensors")).clouds({}).size() == 4);
}

TEST_CASE("labels come from another array of the archive, with every digit") {
  const data_file file = opened(sample_bytes("stored.npz"));
  CHECK(file.read("layer_2", {.labels = "y"}).labels ==
        name_list{"9007199254740992", "9007199254740993", "9007199254740992", "7"});
  CHECK(file.read("layer_2", {.labels = "kind"}).labels == name_list{"a", "b", "é", "a"});
}

TEST_CASE("sparse input stays sparse, also when it is cut and turned") {
  const std::string bytes =
      sample_bytes(GENERATE("csr.npz", "csc.npz", "coo.npz", "coordinate.mtx"));
  CHECK(read(bytes).points().is_sparse());
  const table turned = read(bytes, {.exclude = {"2"}, .transpose = true});
  CHECK(turned.points().is_sparse());
  CHECK(values_of(turned) == values{{1.5, 0, 0, 0.25}, {-2, 0, 0, 8}});
  std::vector<double> row(4);
  turned.points().read(1, row);
  CHECK(row == std::vector<double>{-2, 0, 0, 8});
}

TEST_CASE("a SciPy matrix with wrong indices or another format is refused") {
  using numbers = std::vector<std::int64_t>;
  const auto matrix = [](const char* format, const numbers& shape, const numbers& starts,
                         const numbers& indices) {
    return zipped({{"format.npy", npy_file("'|S3'", "()", format)},
                   {"shape.npy", npy_list("i8", shape)},
                   {"data.npy", npy_list<double>("f8", {0.1, 2, 3})},
                   {"indptr.npy", npy_list("i8", starts)},
                   {"indices.npy", npy_list("i8", indices)}});
  };
  CHECK(values_of(read(matrix("csr", {2, 2}, {0, 1, 3}, {1, 0, 0}))) == values{{0, 0.1}, {5, 0}});
  CHECK_THROWS_WITH(read(matrix("csr", {2, 2}, {0, 1, 3}, {2, 0, 0})), says("index 2"));
  CHECK_THROWS_WITH(read(matrix("csr", {2, 2}, {0, 1, 3}, {-1, 0, 0})), says("index -1"));
  CHECK_THROWS_WITH(read(matrix("csr", {2, 2}, {0, 2, 1}, {1, 0, 0})), says("do not match"));
  CHECK_THROWS_WITH(read(matrix("csc", {2, 3}, {0, 1, 3}, {1, 0, 0})), says("do not match"));
  CHECK_THROWS_WITH(read(matrix("csc", {1'000'000'000, 2}, {0, 1, 3}, {1, 0, 0})),
                    says("16,000,000 more rows than values"));
  CHECK_THROWS_WITH(read(matrix("bsr", {2, 2}, {0, 1, 3}, {1, 0, 0})), says("tocsr()"));
}

TEST_CASE("Matrix Market's patterns and symmetries are spelled out") {
  const auto market = [](const std::string& rest) {
    return values_of(read("%%MatrixMarket matrix " + rest));
  };
  CHECK(market("coordinate pattern general\n% c\n\n2 3 2\n1 3\n2 1\n") ==
        values{{0, 0, 1}, {1, 0, 0}});
  CHECK(market("Coordinate Integer Symmetric\r\n2 2 2\r\n1 1 5\r\n2e+00 1 7\r\n") ==
        values{{5, 7}, {7, 0}});
  CHECK(market("coordinate real skew-symmetric\n2 2 1\n2 1 .1") == values{{0, -0.1}, {0.1, 0}});
  CHECK(market("array real symmetric\n2 2\n1\n2\n3\n") == values{{1, 2}, {2, 3}});
  CHECK(market("array real skew-symmetric\n3 3\n1\n2\n3\n") ==
        values{{0, -1, -2}, {1, 0, -3}, {2, 3, 0}});

  const auto [rest, cause] = GENERATE(Catch::Generators::table<const char*, const char*>({
      {"coordinate complex general\n1 1 1\n1 1 1 1\n", "complex"},
      {"coordinate real general\n2 2 2\n1 1 1.00000\n", "claims 2 values, but it holds 1"},
      {"coordinate real general\n2 2 1\n1 1 1\n2 2 2\n", "line 4 is beyond the 1 value"},
      {"coordinate real general\n2 2 1\n0 1 1\n", "outside rows 1 to 2"},
      {"coordinate real general\n2 2 1\n1 3 1\n", "outside rows 1 to 2"},
      {"coordinate real general\n2 2 1\n1 1 1,5\n", "line 3 holds '1,5'"},
      {"coordinate real general\n2 2 1\n1 2 nan\n", "row 1, column 2"},
      {"coordinate real general\n2 2 99999999999\n1 1 1\n", "cut short"},
      {"coordinate real general\n2000000000 2 1\n1 1 1\n", "more rows than values"},
      {"coordinate real symmetric\n2 3 1\n1 1 1\n", "not square"},
      {"array real general\n2000000000 16000000\n1\n", "cut short"},
  }));
  CHECK_THROWS_WITH(market(rest), says(cause));
}

TEST_CASE("a Matrix Market or PLY file without its first line is not taken for a table") {
  CHECK_THROWS_WITH(read("title\n" + sample_bytes("coordinate.mtx")), says("Matrix Market"));
  CHECK_THROWS_WITH(read(sample_bytes("text.ply").substr(4)), says("PLY"));
}

TEST_CASE("the points of a matrix from Cell Ranger are its columns") {
  const std::string file =
      "%%MatrixMarket matrix coordinate integer general\n"
      "%metadata_json: {\"format_version\": 2, \"software_version\": \"3.1.0\"}\n3 2 2\n3 1 4\n1 2 "
      "1\n";
  CHECK(values_of(read(file)) == values{{0, 0, 4}, {1, 0, 0}});
  CHECK_THAT(notes_of(read(file)), says("--no-transpose"));
  CHECK(values_of(read(file, {.transpose = true})) == values_of(read(file)));
  CHECK(read(file, {.transpose = false}).numbers.rows() == 3);
}

TEST_CASE("a vertex's other properties are used only when asked for") {
  const std::string file = sample_bytes(GENERATE("text.ply", "little.ply", "big.ply"));
  CHECK_THAT(notes_of(read(file)), says("--columns x,y,z,red"));
  CHECK(values_of(read(file, {.columns = {"x,red"}}))[3] == std::vector<double>{203, 0.25});
  CHECK(values_of(read(file, {.exclude = {"y"}}))[3] == std::vector<double>{0.25, 8});
  CHECK(read(file, {.labels = "red"}).labels == name_list{"200", "201", "202", "203"});
}

TEST_CASE("a PLY file in text keeps its digits, and its faults are named") {
  const auto ply = [](const char* count, const std::string& body) {
    return text("ply\r\nformat ascii 1.0\r\ncomment 5\" scan\r\nelement vertex ", count,
                "\r\nproperty float x\r\nproperty list uchar int seen\r\nproperty float y\r\n"
                "end_header\r\n",
                body);
  };
  CHECK(values_of(read(ply("2", "5400000.125 2 7 8 1\r\n3 0 4\r\n"))) ==
        values{{5400000.125, 1}, {3, 4}});
  CHECK(values_of(read(ply("2", "nan 0 1\n3 0 4\n"), {.skip_bad_rows = true})) == values{{3, 4}});
  CHECK_THROWS_WITH(read(ply("2", "1 0 2\n3 0\n")), says("line 10 has 2 values"));
  CHECK_THROWS_WITH(read(ply("2", "1 0 2 9\n3 0 4\n")), says("line 9 has 4 values"));
  CHECK_THROWS_WITH(read(ply("2", "1 0 2\n")), says("cut short"));
  CHECK_THROWS_WITH(read(ply("2000000000", "1 0 2\n")), says("cut short"));
  CHECK_THROWS_WITH(read(ply("0", "")), says("no vertices"));
}

TEST_CASE("a safetensors header must agree with the file") {
  const auto file = [](const std::string& entry) {
    const std::string header = text("{\"a\":", entry, "}");
    return low_bytes(header.size(), 8) + header + bytes_of<float>({1, 2});
  };
  CHECK(values_of(read(file(R"({"dtype":"F32","shape":[1,2],"data_offsets":[0,8]})"))) ==
        values{{1, 2}});
  const auto [entry, cause] = GENERATE(Catch::Generators::table<const char*, const char*>({
      {R"({"dtype":"F32","shape":[2,2],"data_offsets":[0,8]})", "cut short"},
      {R"({"dtype":"F32","shape":[2,2],"data_offsets":[0,16]})", "cut short"},
      {R"({"dtype":"F32","shape":[1,1],"data_offsets":[0,8]})", "more bytes"},
      {R"({"dtype":"F32","shape":[-1,2],"data_offsets":[0,8]})", "'shape'"},
      {R"({"dtype":"F8_E4M3","shape":[4,2],"data_offsets":[0,8]})", "tensor.float()"},
      {"[1]", "'dtype'"},
      {"{", "not valid JSON"},
  }));
  CHECK_THROWS_WITH(read(file(entry)), says(cause));
  CHECK_THROWS_WITH(read(low_bytes(1'000'000'000, 8) + "{}"), says("limit is 16,000,000"));
}

TEST_CASE("gzip is read in several members and beyond what is kept in memory") {
  CHECK(values_of(read(gzipped("x,y\n1.5,") + gzipped("2\n") + gzipped("") + std::string(5, 0))) ==
        values{{1.5, 2}});
  std::string damaged = gzipped("1.5,2\n");
  damaged[damaged.size() - 5] ^= 1;
  CHECK_THROWS_WITH(read(damaged), says("damaged gzip"));

  const std::string megabyte = gzipped(std::string(999'998, ' ') + "7\n");
  std::string twenty;
  for (int i = 0; i < 20; ++i) twenty += megabyte;
  const file_bytes unpacked = without_gzip({twenty});
  CHECK((unpacked.mapped && unpacked.view.size() == 20'000'000));
  CHECK(std::ranges::count(unpacked.view, '7') == 20);
}

TEST_CASE("a small file that unpacks to a huge one is refused") {
  const std::string megabyte = gzipped(std::string(1'000'000, '0'));
  std::string bomb;
  for (int i = 0; i < 10'000; ++i) bomb += megabyte;
  CHECK_THROWS_WITH(read(bomb), says("more than 300 times its size"));

  const std::string array = npy_list<double>("f8", {1, 2});
  CHECK_THROWS_WITH(read(zipped({{"a.npy", array, 4'000'000'000}})), says("300 times"));
  CHECK_THROWS_WITH(read(zipped({{"a.npy", array, 60'000'000}, {"b.npy", array, 60'000'000}})),
                    says("300 times"));
  CHECK_THROWS_WITH(read(zipped({{"a.npy", array + std::string(100'000, 0), array.size()}})),
                    says("damaged"));
}

TEST_CASE("each index of an axis can be a cloud, in either storage order") {
  const std::string by_rows = bytes_of<float>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  const std::string by_columns = bytes_of<float>({0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11});
  const bool is_column_major = GENERATE(false, true);
  const std::string bytes =
      npy_file("'<f4'", "(2, 2, 3)", is_column_major ? by_columns : by_rows, is_column_major);
  const data_file file = opened(bytes);
  CHECK(file.clouds({.stack_axis = -1}) == name_list{"0", "1", "2"});
  CHECK(values_of(file.read("1", {.stack_axis = 0})) == values{{6, 7, 8}, {9, 10, 11}});
  CHECK(values_of(file.read("1", {.stack_axis = 1})) == values{{3, 4, 5}, {9, 10, 11}});
  CHECK(values_of(file.read("2", {.stack_axis = -1})) == values{{2, 5}, {8, 11}});
  CHECK(file.read("1", {.stack_axis = 0}).notes.empty());
  CHECK_THAT(notes_of(read(bytes)), says("shape (2, 2, 3) as 2 points of 6 columns"));
  CHECK_THROWS_WITH(file.clouds({.stack_axis = 3}), says("axes 0 to 2"));
  CHECK_THROWS_WITH(opened("1,2\n3,4\n").clouds({.stack_axis = 0}), says("three axes"));

  const data_file archive =
      opened(zipped({{"a/h.npy", bytes}, {"y.npy", npy_list<float>("f4", {1})}}));
  CHECK(archive.clouds({.stack_axis = 1}) == name_list{"a/h/0", "a/h/1"});
  CHECK(values_of(archive.read("a/h/0", {.stack_axis = 1})) == values{{0, 1, 2}, {6, 7, 8}});
}

TEST_CASE("other formats are refused by name, with a line that converts them") {
  const auto [bytes, name, tool] =
      GENERATE(Catch::Generators::table<std::string, const char*, const char*>({
          {"\x89HDF\r\n", "HDF5", "h5py"},
          {"MATLAB 5.0 MAT-file", "MATLAB", "loadmat"},
          {"MATLAB 7.3 MAT-file", "version 7.3", "h5py"},
          {"PAR1\x15", "Parquet", "read_parquet"},
          {"\x80\x04\x95", "pickle", "read_pickle"},
          {"BZh91AY&SY", "bzip2", "bunzip2"},
          {zipped({{"model/data.pkl", "."}}), "PyTorch", "torch.load"},
          {zipped({{"xl/workbook.xml", "."}}), "Excel", "read_excel"},
          {zipped({{"points.csv", "1,2"}}), "zip archive", "unzip"},
          {"# Blender\no Cube\nv 1 2 3\nv 4 5 6\nv 7 8 9\nf 1 2 3\n", "OBJ", "awk"},
          {gzipped("v 1 2 3\nv 4 5 6\nv 7 8 9\n"), "OBJ", "awk"},
          {"# .PCD v0.7\nVERSION 0.7\n", "PCD", "pypcd4"},
          {"VERSION .7\nFIELDS x y z\nPOINTS 1\nDATA ascii\n1 2 3\n", "PCD", "pypcd4"},
          {"OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n", "OFF", "meshio"},
          {"HEADER\nATOM      1  N   MET A   1      27.340  24.430   2.614  1.00  9.67\nEND\n",
           "PDB", "awk"},
      }));
  CHECK_THROWS_WITH(read(bytes), says(name) && says("it with: ") && says(tool));
  CHECK(read("v 1 2 3\no 4 5 6.5\nword 7 8 9\ns 1 1 1\n").numbers.rows() == 4);
}

}  // namespace
}  // namespace graphdim::cli::testing
