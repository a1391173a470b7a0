#include "formats/text_input.h"

#include <utility>

#include "life/error.h"

namespace petri {
namespace {

constexpr std::size_t opening_size = 1 << 20;

}  // namespace

TextInput::TextInput(NextBlock next_block, std::function<void(std::size_t)> charge)
    : next_block_(std::move(next_block)), charge_(std::move(charge)), largest_buffer_(4 * opening_size) {
  while (buffer_.size() < opening_size && append_block()) continue;
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (buffer_.starts_with(byte_order_mark)) buffer_.erase(0, byte_order_mark.size());
}

bool TextInput::append_block() {
  const std::string_view block = next_block_();
  if (line_number_ == 0 && buffer_.empty() && block.starts_with("PK\x03\x04")) {
    throw InputError("it is a zip archive, which Petri does not read; unpack it and open the pattern inside");
  }
  if (block.find('\0') != std::string::npos) {
    throw InputError("it has NUL bytes, so it looks like UTF-16 or binary; save it as UTF-8 text");
  }
  // While a string grows, its old and its new place are both in use.
  if (const std::size_t size = buffer_.size() + block.size(); size > largest_buffer_)
    charge_(2 * (size - std::exchange(largest_buffer_, size)));
  buffer_ += block;
  return !block.empty();
}

void TextInput::refill(bool may_cut) {
  buffer_.erase(0, std::exchange(taken_, 0));
  for (std::size_t searched = 0; taken_ == 0;) {
    // A CR at the very end may be the first half of CRLF, so the last byte waits for the next block.
    const std::string_view fresh = std::string_view(buffer_).substr(searched, buffer_.size() - searched - 1);
    std::size_t last_end = fresh.rfind('\n');
    if (last_end == std::string::npos) last_end = fresh.rfind('\r');
    if (last_end != std::string::npos) {
      taken_ = searched + last_end + 1;
      taken_ += buffer_[taken_ - 1] == '\r' && buffer_[taken_] == '\n';
    } else if (may_cut && buffer_.size() >= opening_size && !without_leading(buffer_).starts_with('#')) {
      taken_ = buffer_.size() - 1;
      was_cut_ = true;
    } else if (searched += fresh.size(); !append_block()) {
      taken_ = buffer_.size();
      break;
    }
  }
  lines_ = Lines(std::string_view(buffer_).substr(0, taken_));
}

std::optional<std::string_view> TextInput::next_line(bool may_cut) {
  const bool is_new = !std::exchange(was_cut_, false);
  std::optional<std::string_view> line = lines_.next();
  if (!line) {
    refill(may_cut);
    line = lines_.next();
  }
  line_number_ += is_new;
  return line;
}

void TextInput::skip_rest() {
  while (!next_block_().empty()) continue;
}

}  // namespace petri
