#include "io/formats/foreign.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "io/file_bytes.hpp"
#include "io/text/records.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using namespace std::string_view_literals;

struct foreign_format {
  std::string_view name;
  /// Python if it begins with "import", with the file as `a` and the output as `b`. Otherwise a
  /// command that takes the file and prints the result.
  std::string_view converter;
  std::string_view extension;  ///< Of the output. Empty if the command chooses the names.
};

namespace foreign {

constexpr foreign_format anndata{"AnnData (.h5ad)",
                                 "import sys, anndata, scipy.sparse as s; a, b = sys.argv[1:]; "
                                 "s.save_npz(b, s.csr_matrix(anndata.read_h5ad(a).X))",
                                 ".npz"};
constexpr foreign_format hdf5{
    "HDF5",
    "import sys, h5py, numpy; a, b = sys.argv[1:]; f = h5py.File(a); n = []; f.visit(n.append); "
    "numpy.savez(b, **{k: f[k][()] for k in n if isinstance(f[k], h5py.Dataset)})",
    ".npz"};
constexpr foreign_format matlab{
    "a MATLAB file",
    "import sys, numpy, scipy.io; a, b = sys.argv[1:]; "
    "numpy.savez(b, **{k: v for k, v in scipy.io.loadmat(a).items() if k[0] != '_'})",
    ".npz"};
constexpr foreign_format matlab_hdf5{
    "a MATLAB file of version 7.3",
    "import sys, h5py, numpy; a, b = sys.argv[1:]; numpy.savez(b, **{k: v[()].T for k, v in "
    "h5py.File(a).items() if isinstance(v, h5py.Dataset)})",
    ".npz"};
// Multiplying by a float makes 16-bit floats, of which NumPy lacks one kind, into 32-bit ones.
constexpr foreign_format torch{
    "a PyTorch file (.pt)",
    "import sys, numpy, torch, zipfile; a, b = sys.argv[1:]; "
    "x = torch.load(a, 'cpu', weights_only=zipfile.is_zipfile(a)); "
    "x = x.items() if isinstance(x, dict) else enumerate([x] if torch.is_tensor(x) else x); "
    "numpy.savez(b, **{str(k): v.detach() * torch.ones(1) for k, v in x if torch.is_tensor(v)})",
    ".npz"};
constexpr foreign_format old_torch{
    "a PyTorch file (.pt) of the old kind, which can run code when it is loaded", torch.converter,
    ".npz"};
constexpr foreign_format pickle{
    "a Python pickle, which can run code when it is loaded",
    "import sys, numpy, pandas; a, b = sys.argv[1:]; numpy.save(b, pandas.read_pickle(a))", ".npy"};
constexpr foreign_format parquet{
    "Parquet", "import sys, pandas; a, b = sys.argv[1:]; pandas.read_parquet(a).to_csv(b)", ".csv"};
constexpr foreign_format feather{
    "Arrow or Feather", "import sys, pandas; a, b = sys.argv[1:]; pandas.read_feather(a).to_csv(b)",
    ".csv"};
constexpr foreign_format excel{
    "an Excel workbook (.xlsx or .xls)",
    "import sys, pandas; a, b = sys.argv[1:]; "
    "pandas.read_excel(a, header=None).to_csv(b, header=False, index=False)",
    ".csv"};
constexpr foreign_format obj{"a Wavefront OBJ mesh", R"(awk '$1 == "v" {print $2, $3, $4}')",
                             ".txt"};
constexpr foreign_format mesh{
    "a mesh in the OFF, STL or VTK format",
    "import sys, meshio, numpy; a, b = sys.argv[1:]; numpy.save(b, meshio.read(a).points)", ".npy"};
constexpr foreign_format pcd{"a PCD point cloud",
                             "import sys, numpy, pypcd4; a, b = sys.argv[1:]; "
                             "numpy.save(b, pypcd4.PointCloud.from_path(a).numpy(('x', 'y', 'z')))",
                             ".npy"};
constexpr foreign_format las{
    "a LAS point cloud",
    "import sys, laspy, numpy; a, b = sys.argv[1:]; numpy.save(b, laspy.read(a).xyz)", ".npy"};
constexpr foreign_format pdb{
    "a PDB structure",
    "awk '/^(ATOM|HETATM)/ {print substr($0, 31, 8), substr($0, 39, 8), substr($0, 47, 8)}'",
    ".txt"};
constexpr foreign_format bzip2{"compressed with bzip2", "bunzip2 -k", ""};
constexpr foreign_format xz{"compressed with xz", "unxz -k", ""};
constexpr foreign_format zstd{"compressed with Zstandard", "unzstd", ""};
constexpr foreign_format tar{"a tar archive", "tar -xkf", ""};
constexpr foreign_format zip{"a zip archive without .npy arrays", "unzip -n", ""};

}  // namespace foreign

struct signature {
  std::size_t offset;
  std::string_view bytes;
  const foreign_format* format;
};

/// The first match counts.
constexpr std::array signatures{
    signature{0, "\x89HDF", &foreign::hdf5},
    signature{0, "MATLAB 7.3 MAT", &foreign::matlab_hdf5},
    signature{0, "MATLAB 5.0 MAT", &foreign::matlab},
    signature{0, "\x80\x02\x8A\x0A\x6C\xFC\x9C\x46", &foreign::old_torch},
    signature{0, "\x80\x02", &foreign::pickle},
    signature{0, "\x80\x03", &foreign::pickle},
    signature{0, "\x80\x04", &foreign::pickle},
    signature{0, "\x80\x05", &foreign::pickle},
    signature{0, "PAR1\x15", &foreign::parquet},
    signature{0, "ARROW1\0"sv, &foreign::feather},
    signature{0, "\xD0\xCF\x11\xE0", &foreign::excel},
    signature{0, "# .PCD", &foreign::pcd},
    signature{0, "# vtk DataFile", &foreign::mesh},
    signature{4, "1AY&SY", &foreign::bzip2},
    signature{0,
              "\xFD"
              "7zXZ",
              &foreign::xz},
    signature{0, "\x28\xB5\x2F\xFD", &foreign::zstd},
    signature{257, "ustar\0"sv, &foreign::tar},
    signature{257, "ustar  \0"sv, &foreign::tar},
};

/// Text formats that would pass for a table show in the words that begin their first lines.
const foreign_format* format_by_first_words(std::string_view bytes) {
  constexpr std::size_t bytes_searched = 1U << 16U;
  std::vector<std::string> words;
  std::size_t vertices = 0;
  std::size_t atoms = 0;
  record_reader reader(bytes.substr(0, bytes_searched), ' ', 1, quoting::within_lines);
  for (record row; reader.read(row);) {
    if (!row.comment) words.emplace_back(row[0]);
    if (row[0] == "v" && row.size() > 3) ++vertices;
    // PDB's columns are fixed, with the points of x, y and z at these places.
    if ((row.raw.starts_with("ATOM  ") || row.raw.starts_with("HETATM")) && row.raw.size() > 50 &&
        row.raw[34] == '.' && row.raw[42] == '.' && row.raw[50] == '.')
      ++atoms;
  }
  if (words.size() < 3) return nullptr;
  const auto lines_with = [&](std::string_view word) { return std::ranges::count(words, word); };
  words.pop_back();  // it may be cut
  const bool is_obj = std::ranges::all_of(words, [](const std::string& word) {
    return is_one_of(word,
                     {"v", "vn", "vt", "vp", "f", "l", "p", "o", "g", "s", "mtllib", "usemtl"});
  });
  if (is_obj && vertices > 1) return &foreign::obj;
  if (lines_with("FIELDS") > 0 && lines_with("POINTS") > 0 && lines_with("DATA") > 0 &&
      (words[0] == "VERSION" || words[0] == "FIELDS"))
    return &foreign::pcd;
  const bool is_off = words[0] == "OFF" && parse_count(words[1]) && lines_with("OFF") == 1;
  if (is_off || (words[0] == "solid" && words[1] == "facet")) return &foreign::mesh;
  return atoms > 0 ? &foreign::pdb : nullptr;
}

[[noreturn]] void refuse_format(const foreign_format& format, std::string path) {
  if (path.empty() || path == "-") path = "FILE";
  std::string line;
  if (path.ends_with(".gz")) {
    line = text("gunzip -k ", shell_word(path), " && ");
    path.resize(path.size() - 3);
  }
  const std::string input = shell_word(path);
  const std::string output = shell_word(text(path, format.extension));
  if (format.converter.starts_with("import")) {
    line += text("python -c \"", format.converter, "\" ", input, " ", output);
  } else {
    line += text(format.converter, " ", input, format.extension.empty() ? "" : " > " + output);
  }
  fail("is ", format.name, "; ", format.extension.empty() ? "unpack" : "convert",
       " it with: ", line);
}

}  // namespace

void refuse_foreign_format(std::string_view bytes, const std::string& path) {
  for (const auto& [offset, start, format] : signatures) {
    if (bytes.size() < offset || !bytes.substr(offset).starts_with(start)) continue;
    const bool is_anndata = format == &foreign::hdf5 && contains(lower_case(path), ".h5ad");
    refuse_format(is_anndata ? foreign::anndata : *format, path);
  }
  if (bytes.starts_with("LASF") && !looks_like_text(bytes)) refuse_format(foreign::las, path);
  if (const auto* const format = format_by_first_words(bytes)) refuse_format(*format, path);
}

void refuse_foreign_zip(std::span<const std::string> members, const std::string& path) {
  for (const std::string& member : members) {
    if (member.ends_with("/data.pkl")) refuse_format(foreign::torch, path);
    if (member == "xl/workbook.xml") refuse_format(foreign::excel, path);
  }
  refuse_format(foreign::zip, path);
}

}  // namespace graphdim::cli
