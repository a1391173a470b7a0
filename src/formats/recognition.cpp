#include "formats/recognition.h"

#include "formats/reading.h"
#include "life/text.h"

namespace petri {
namespace {

/// Whether the text is only comments and rows of dots and live marks.
bool is_picture(std::string_view text) {
  bool has_row = false;
  for (Lines lines(text); const auto line = lines.next();) {
    const std::string_view row = without_blanks_around(*line);
    if (row == "!") return false;  // The end of an RLE.
    if (row.empty() || row.starts_with('#') || row.starts_with('!')) continue;
    if (row.find_first_not_of(".Oo* \t") != std::string::npos) return false;
    has_row = true;
  }
  return has_row;
}

}  // namespace

Format recognise(std::string_view text) {
  std::string_view start = without_blanks_around(text);
  if (start.empty()) throw InputError("it is empty");
  if (start.starts_with("[M2]")) return Format::macrocell;
  if (start.starts_with('!')) return Format::plaintext;
  if (is_apgcode(start)) return Format::apgcode;
  if (take_prefix(start, "#mcell")) {
    throw InputError("it is an MCell file, which Petri does not read; save it as RLE in Golly");
  }
  // The comments may declare a format; an RLE header below them overrules that.
  std::optional<Format> declared;
  bool has_blocks = false;
  for (Lines lines(text); const auto line = lines.next();) {
    const std::string_view row = without_blanks_around(*line);
    if (is_rle_header(row)) return Format::rle;
    if (!row.empty() && !row.starts_with('#')) break;
    const std::string remark = folded(row.substr(0, 20));
    if (remark.starts_with("#life1.05")) declared = Format::life_105;
    if (remark.starts_with("#life1.06")) declared = Format::life_106;
    has_blocks = has_blocks || row.starts_with("#P ");
  }
  if (declared) return *declared;
  if (!is_picture(text)) return Format::rle;
  return has_blocks ? Format::life_105 : Format::plaintext;
}

}  // namespace petri
