// Netpbm's PBM, PGM and PPM, as text or bytes, and PFM. stb reads only two of them, and ignores their scale.
#include "core/bytes.h"
#include "core/text.h"
#include "image/decoders.h"

#include <algorithm>
#include <bit>

namespace flyover {
namespace {

constexpr std::string_view netpbm_spaces = " \t\n\v\f\r";

template <typename Number>
Number take_netpbm_number(std::string_view& rest, std::size_t longest = std::string_view::npos) {
    while (!rest.empty() && (rest[0] == '#' || netpbm_spaces.find(rest[0]) != std::string_view::npos)) {
        rest.remove_prefix(rest[0] == '#' ? std::min(rest.find_first_of("\r\n"), rest.size()) : 1);
    }
    const std::string_view word =
        rest.substr(0, longest).substr(0, rest.substr(0, longest).find_first_of(" \t\n\v\f\r#"));
    rest.remove_prefix(word.size());
    const std::optional<Number> number = parse_number<Number>(word);
    if (!number) {
        fail_as_damaged("Netpbm", word.empty() ? "it ends too soon" : "a number is expected");
    }
    return *number;
}

} // namespace

StoredImage decode_netpbm(std::string_view bytes) {
    const char kind = bytes[1];
    const bool floats = kind == 'F' || kind == 'f';
    const bool bitmap = kind == '1' || kind == '4';
    const bool text = kind <= '3';
    std::string_view rest = bytes.substr(2);
    const auto width = take_netpbm_number<long long>(rest);
    const PixelWindow window = checked_image_window(0, 0, width, take_netpbm_number<long long>(rest));
    // A PFM's scale gives only its byte order, as most programs read it.
    const double largest = bitmap ? 1 : take_netpbm_number<double>(rest);
    if (floats ? largest == 0 : largest < 1 || largest > 65535) {
        fail_as_damaged("Netpbm", "its scale is out of range");
    }
    const int channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
    const std::size_t sample_bytes = floats ? 4 : largest > 255 && !text ? 2 : 1;
    const std::size_t row_bytes = kind == '4' ? (width + 7) / 8 : width * channels * sample_bytes;
    // One space ends the header, but a program on Windows may have written two.
    const bool crlf = rest.starts_with("\r\n") && rest.size() == row_bytes * window.height + 2;
    rest.remove_prefix(std::min<std::size_t>(text ? 0 : crlf ? 2 : 1, rest.size()));
    if (rest.size() < row_bytes * window.height) {
        fail_as_damaged("Netpbm", "it ends too soon");
    }
    StoredImage image{.color = make_decoding_target(window.width, window.height, channels),
                      .linear = floats,
                      .bits = floats                     ? 32
                              : largest == 255 || bitmap ? 8
                                                         : 16,
                      .data_window = window,
                      .display_window = window};
    for (int y = 0; y < window.height; ++y) {
        float* row = image.color.at(0, floats ? window.height - 1 - y : y);
        for (int i = 0; i < window.width * channels; ++i) {
            const std::uint32_t code =
                text ? take_netpbm_number<std::uint32_t>(rest, bitmap ? 1 : 16)
                : kind == '4'
                    ? whole_number_at(rest, y * row_bytes + i / 8, 1) >> (7 - i % 8) & 1U
                    : whole_number_at(rest, y * row_bytes + i * sample_bytes, sample_bytes, largest > 0);
            const float share = std::min(static_cast<float>(code) / static_cast<float>(largest), 1.0F);
            row[i] = floats ? std::bit_cast<float>(code) : bitmap ? 1 - share : share;
        }
    }
    return image;
}

} // namespace flyover
