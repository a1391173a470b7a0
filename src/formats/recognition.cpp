#include <fmt/format.h>

#include "base/advice.h"
#include "base/text.h"
#include "formats/reading.h"
#include "formats/rule_file.h"

namespace petri {
namespace {

/// Whether the text is only comments and rows of dots and live marks.
bool is_plain_drawing(std::string_view text) {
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

/// Whether text that starts as plaintext has the counts or commands of dblife.
bool is_dblife(std::string_view text) {
  for (Lines lines(text); const auto line = lines.next();) {
    const bool is_row = !without_leading(*line).starts_with('!');
    if (is_row && line->find_first_of("123456789@") != std::string::npos) return true;
  }
  return false;
}

}  // namespace

Format recognise(std::string_view text) {
  std::string_view start = without_blanks_around(text);
  if (start.empty()) throw InputError("it is empty");
  if (start.starts_with("[M2]")) return Format::macrocell;
  if (start.starts_with('!')) return is_dblife(start) ? Format::dblife : Format::plaintext;
  if (is_apgcode(start)) return Format::apgcode;
  if (take_prefix(start, "#mcell")) return Format::mcell;
  if (const auto name = rule_name_in(start))
    throw InputError(fmt::format("it is a rule and no pattern; {}, and use the rule {}",
                                 advice("name its folder with --rules", "open it as a .rule file"),
                                 in_quotes(*name)));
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
  if (!is_plain_drawing(text)) return Format::rle;
  return has_blocks ? Format::life_105 : Format::plaintext;
}

}  // namespace petri
