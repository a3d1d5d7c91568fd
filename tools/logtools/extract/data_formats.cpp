#include "tools/logtools/extract/data_formats.h"

#include <fmt/core.h>

#include <cctype>
#include <map>

#include "tools/logtools/extract/markup.h"
#include "tools/logtools/extract/template_format.h"

namespace parlance::logtools {
namespace {

std::string latex_table(const Grid& grid, const HeaderRows& header_rows, LatexTable style, bool aligns_points) {
  const std::size_t columns = grid.headers.size();
  std::string head;
  for (const auto part : header_rows) {
    for (std::size_t i = 0; i < columns; ++i) {
      const bool is_last = i + 1 == columns;
      head += fmt::format("\\multicolumn{{1}}{{{}c{}}}{{{}}}{}", i == 0 ? "@{}" : "", is_last ? "@{}" : "",
                          latex_text(results::unescaped_heading(grid.headers[i].*part)), is_last ? " \\\\\n" : " & ");
    }
  }
  std::string body;
  for (std::string_view row : grid.rows) {
    for (std::size_t i = 0; i < columns; ++i) {
      body.append(results::take_cell(row)).append(i + 1 == columns ? " \\\\\n" : " & ");
    }
  }
  return style.text(fmt::format("*{{{}}}{{{}}}", columns, aligns_points ? "D{.}{.}{-1}" : "r"), columns, head, body);
}

/// Gives each column a name of its own that Octave accepts.
class OctaveNames {
 public:
  std::string name_of(const Header& header) {
    std::string name;
    for (const unsigned char c : header.heading + "_" + header.label) {
      if (c < 0x80 && std::isalnum(c) != 0) {
        name += static_cast<char>(c);
      } else if (!name.empty() && !name.ends_with('_')) {
        name += '_';
      }
    }
    name.resize(name.size() - (name.ends_with('_') ? 1 : 0));
    name.insert(0, name.empty() || std::isdigit(name.front()) != 0 ? "_" : "");
    std::string unique = name;
    while (!uses_.try_emplace(unique, 1).second) {
      unique = fmt::format("{}_{}", name, ++uses_[name]);
    }
    return unique;
  }

 private:
  std::map<std::string, std::size_t> uses_;
};

std::string octave_text(std::span<const Grid> grids) {
  OctaveNames names;
  std::string text;
  for (const Grid& grid : grids) {
    text += text.empty() ? "" : "\n";
    std::vector<std::string_view> rows(grid.rows.begin(), grid.rows.end());
    for (const Header& header : grid.headers) {
      text += fmt::format("# name: {}\n# type: matrix\n# rows: {}\n# columns: 1\n", names.name_of(header), rows.size());
      for (std::string_view& row : rows) {
        text.append(results::take_cell(row)).push_back('\n');
      }
    }
  }
  return text;
}

}  // namespace

DataFormat data_format(Settings& settings, bool shows_files, const results::Warn& warn) {
  const std::string format = settings.format({"csv", "tsv", "gnuplot", "latex", "html", "octave", "custom"});
  if (format == "octave") {
    return octave_text;
  }
  HeaderRows header_rows{&Header::heading, &Header::label};
  if (shows_files) {
    header_rows.insert(header_rows.begin(), &Header::file);
  }
  if (format != "latex") {
    return TemplateFormat(format, settings, settings.flag("noheaders") ? HeaderRows() : header_rows, warn);
  }
  const LatexTable style{.has_booktabs = settings.flag("booktabs"), .is_long = settings.flag("longtable")};
  return [=, aligns_points = settings.flag("dcolumn")](std::span<const Grid> grids) {
    std::string text;
    for (const Grid& grid : grids) {
      text.append(text.empty() ? "" : "\n").append(latex_table(grid, header_rows, style, aligns_points));
    }
    return text;
  };
}

}  // namespace parlance::logtools
