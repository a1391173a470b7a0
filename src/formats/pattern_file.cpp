#include "formats/pattern_file.h"

#include <fmt/format.h>

#include <array>
#include <ostream>

#include "formats/gzip.h"
#include "formats/reading.h"
#include "formats/recognition.h"
#include "formats/size_limits.h"
#include "formats/writing.h"
#include "life/life_like.h"
#include "life/text.h"
#include "system/files.h"

namespace petri {
namespace {

struct FormatEntry {
  std::string_view name;
  Content (*read)(Reading&);
  void (*write)(TextOutput&, const Pattern&, const Task&);
};

const FormatEntry& entry_of(Format format) {
  static constexpr std::array<FormatEntry, 6> entries{{{"RLE", read_rle, write_rle},
                                                       {"plaintext", read_plaintext, write_plaintext},
                                                       {"Life 1.05", read_life_105, nullptr},
                                                       {"Life 1.06", read_life_106, write_life_106},
                                                       {"macrocell", read_macrocell, write_macrocell},
                                                       {"apgcode", read_apgcode, nullptr}}};
  return entries.at(static_cast<std::size_t>(format));
}

OpenedPattern read_from(std::string_view source, std::string_view bytes, const ReadOptions& options,
                        const Task& task) {
  if (options.rule) parse_universe(*options.rule);  // So that its fault is not laid on the file.
  task.reach(0);
  std::string inflated;
  std::optional<Reading> reading;
  try {
    if (is_gzip(bytes)) bytes = inflated = gunzip(bytes, task);
    const std::string_view text = as_text(bytes);
    const Format format = recognise(text);
    reading.emplace(text, options, task);
    return reading->finish(format, entry_of(format).read(*reading));
  } catch (const InputError& error) {
    const std::size_t line = reading ? reading->line_number() : 0;
    throw InputError(fmt::format("cannot read {}{}: {}", source, line ? fmt::format(", line {}", line) : "",
                                 error.what()));
  }
}

std::optional<Format> format_by_name(const std::filesystem::path& path) {
  const std::string extension = folded((is_gzip_name(path) ? path.stem() : path).extension().string());
  if (extension == ".rle" || (extension.empty() && is_gzip_name(path))) return Format::rle;
  if (extension == ".cells") return Format::plaintext;
  if (extension == ".lif" || extension == ".life") return Format::life_106;
  if (extension == ".mc") return Format::macrocell;
  return std::nullopt;
}

void write_to(const TextOutput::Sink& sink, const Pattern& pattern, Format format, const Task& task) {
  const FormatEntry& entry = entry_of(format);
  if (!entry.write) throw InputError(fmt::format("Petri does not write {}; use RLE", entry.name));
  TextOutput out(sink);
  entry.write(out, pattern, task);
  out.flush();
}

/// Refuses to make a file that Petri could not open again.
TextOutput::Sink limited_to(std::size_t limit, const TextOutput::Sink& sink) {
  return [limit, sink, size = std::size_t{0}](std::string_view block) mutable {
    size += block.size();
    if (size <= limit) return sink(block);
    throw InputError(
        fmt::format("the pattern's text would pass the limit of {} MiB; save it as .mc or .rle without .gz, "
                    "or save a part",
                    limit >> 20));
  };
}

TextOutput::Sink sink_for(std::ostream& stream) {
  return [&stream](std::string_view block) { stream << block; };
}

bool has_second_colour(const Content& content) {
  if (const auto* cells = std::get_if<Cells>(&content)) return cells->census().players()[1] != 0;
  if (const auto* tree = std::get_if<Quadtree>(&content)) return tree->census().players()[1] != 0;
  return std::get<Soup>(content).two_colours;
}

}  // namespace

std::string_view to_string(Format format) {
  return entry_of(format).name;
}

OpenedPattern read_pattern(std::string_view bytes, const ReadOptions& options, const Task& task) {
  return read_from("the text", bytes, options, task);
}

OpenedPattern read_pattern_file(const std::filesystem::path& path, const ReadOptions& options,
                                const Task& task) {
  std::error_code unknown;
  const bool has_size = path != "-" && std::filesystem::is_regular_file(path, unknown);
  return read_from(path == "-" ? "standard input" : fmt::format("{:?}", path.string()),
                   read_file(path, has_size ? largest_pattern_file : largest_pattern_stream), options, task);
}

bool is_gzip_name(const std::filesystem::path& path) {
  return folded(path.extension().string()) == ".gz";
}

bool has_pattern_extension(const std::filesystem::path& path) {
  return format_by_name(path).has_value();
}

Format format_for(const std::filesystem::path& path) {
  if (const auto format = format_by_name(path)) return *format;
  throw InputError(fmt::format(
      "{:?} names no format; end it in .rle, .cells, .lif or .mc, with or without .gz", path.string()));
}

std::vector<std::string> losses(const Pattern& pattern, Format format) {
  if (format == Format::rle || format == Format::macrocell) return {};
  const auto& [universe, generation, content, description] = pattern;
  const bool plaintext = format == Format::plaintext;
  std::vector<std::string> lost;
  if (universe.rule.two_colours() && has_second_colour(content)) lost.emplace_back("the colours");
  if (plaintext && bounds_of(content).corner() != Point{}) lost.emplace_back("the position");
  if (generation != 0) lost.emplace_back("the generation");
  if (universe.rule != life_rule()) lost.emplace_back("the rule");
  if (universe.board.bounded()) lost.emplace_back("the board");
  if (!plaintext && !description.name.empty()) lost.emplace_back("the name");
  if (!plaintext && !description.author.empty()) lost.emplace_back("the author");
  if (!plaintext && !description.comments.empty()) lost.emplace_back("the comments");
  return lost;
}

void write_pattern(std::ostream& stream, const Pattern& pattern, Format format, const Task& task) {
  write_to(sink_for(stream), pattern, format, task);
}

void write_pattern_file(const std::filesystem::path& path, const Pattern& pattern, const Task& task) {
  const Format format = format_for(path);
  write_file(path, [&](std::ostream& stream) {
    if (!is_gzip_name(path))
      return write_to(limited_to(largest_pattern_file, sink_for(stream)), pattern, format, task);
    write_gzip(sink_for(stream), [&](const TextOutput::Sink& sink) {
      write_to(limited_to(largest_pattern_stream, sink), pattern, format, task);
    });
  });
}

std::string to_rle(const Pattern& pattern, const Task& task) {
  std::string text;
  write_to([&](std::string_view block) { text += block; }, pattern, Format::rle, task);
  return text;
}

}  // namespace petri
