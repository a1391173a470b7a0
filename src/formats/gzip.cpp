#include "formats/gzip.h"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include <memory>

#include "formats/size_limits.h"

namespace petri {
namespace {

/// A zlib stream that inflates or deflates in the gzip format.
class GzipStream {
 public:
  explicit GzipStream(bool inflating) : inflating_(inflating) {
    constexpr int gzip_window = MAX_WBITS + 16;
    constexpr int quick_level = 3;
    constexpr int default_memory_level = 8;
    const int status = inflating ? inflateInit2(&stream_, gzip_window)
                                 : deflateInit2(&stream_, quick_level, Z_DEFLATED, gzip_window,
                                                default_memory_level, Z_DEFAULT_STRATEGY);
    if (status != Z_OK) throw std::bad_alloc();
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() { inflating_ ? inflateEnd(&stream_) : deflateEnd(&stream_); }

  /// Makes one call of zlib, removes from `input` what that used, and returns its status.
  int pump(std::string_view& input, int flush = Z_NO_FLUSH) {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = std::min(input.size(), block_.size());
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = block_.size();
    const int status = (inflating_ ? inflate : deflate)(&stream_, flush);
    input.remove_prefix(reinterpret_cast<const char*>(stream_.next_in) - input.data());
    if (inflating_ && status == Z_STREAM_END) inflateReset(&stream_);  // A file may hold several streams.
    return status;
  }
  /// What the last call gave.
  std::string_view output() const { return {block_.data(), block_.size() - stream_.avail_out}; }

 private:
  bool inflating_;
  z_stream stream_{};
  std::string block_ = std::string(1 << 16, '\0');
};

}  // namespace

NextBlock inflated(NextBlock compressed) {
  return [compressed = std::move(compressed), stream = std::make_shared<GzipStream>(true),
          input = std::string_view(), status = int{Z_OK}, size = std::size_t{0}]() mutable {
    do {
      if (input.empty()) input = compressed();
      if (status == Z_STREAM_END && !input.starts_with('\x1f')) return std::string_view();
      status = stream->pump(input);
      if (status == Z_BUF_ERROR) throw InputError("the gzip stream ends early; fetch the file again");
      if (status != Z_OK && status != Z_STREAM_END)
        throw InputError("the gzip stream is damaged; fetch the file again");
    } while (stream->output().empty());
    size += stream->output().size();
    if (size <= largest_pattern_stream) return stream->output();
    throw InputError(fmt::format("it inflates past the limit of {} MiB; unpack it with gunzip first",
                                 largest_pattern_stream >> 20));
  };
}

void write_gzip(const TextOutput::Sink& sink, const std::function<void(const TextOutput::Sink&)>& write) {
  GzipStream stream(false);
  write([&](std::string_view text) {
    for (; !text.empty(); sink(stream.output())) stream.pump(text);
  });
  std::string_view nothing = "";
  for (int status = Z_OK; status == Z_OK; sink(stream.output())) status = stream.pump(nothing, Z_FINISH);
}

}  // namespace petri
