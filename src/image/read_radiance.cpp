// Greg Ward's RGBE format. stb's reader hangs on truncated files and refuses flipped ones.
#include "core/error.h"
#include "image/decoders.h"

#include <cmath>
#include <cstdint>
#include <sstream>

namespace flyover {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

class RadianceBytes {
public:
    explicit RadianceBytes(std::string_view bytes) : rest_(bytes) {}

    std::string_view rest() const { return rest_; }

    std::uint8_t byte() {
        if (rest_.empty()) {
            fail_as_damaged("Radiance", "it ends too soon");
        }
        const auto first = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return first;
    }

    Rgbe pixel() { return {byte(), byte(), byte(), byte()}; }

    std::string line() {
        std::string text;
        for (std::uint8_t c = byte(); c != '\n'; c = byte()) {
            if (c != '\r') {
                text += static_cast<char>(c);
            }
        }
        return text;
    }

private:
    std::string_view rest_;
};

/// Half of the resolution line, such as "-Y 512".
struct RadianceAxis {
    std::string name;
    long long length = 0;

    /// Files count y upwards, so -Y and +X are our own order.
    int place(int index) const {
        return name == "-Y" || name == "+X" ? index : static_cast<int>(length) - 1 - index;
    }
    bool is(char letter) const {
        return name.size() == 2 && (name[0] == '+' || name[0] == '-') && name[1] == letter;
    }
};

void read_runs_of_each_component(RadianceBytes& bytes, std::vector<Rgbe>& scanline) {
    for (int component = 0; component < 4; ++component) {
        for (std::size_t x = 0; x < scanline.size();) {
            const std::size_t code = bytes.byte();
            const bool repeats = code > 128;
            const std::size_t end = x + (repeats ? code - 128 : code);
            if (code == 0 || end > scanline.size()) {
                fail_as_damaged("Radiance", "a run does not fit its row");
            }
            const std::uint8_t repeated = repeats ? bytes.byte() : 0;
            for (; x < end; ++x) {
                scanline[x][component] = repeats ? repeated : bytes.byte();
            }
        }
    }
}

/// Whole pixels, where (1, 1, 1, n) repeats the one before and adjacent counts are digits in base 256.
void read_whole_pixels(RadianceBytes& bytes, Rgbe first, std::vector<Rgbe>& scanline) {
    scanline[0] = first;
    std::size_t digit_weight = 1;
    for (std::size_t x = 1; x < scanline.size();) {
        const Rgbe pixel = bytes.pixel();
        if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            scanline[x++] = pixel;
            digit_weight = 1;
            continue;
        }
        const std::size_t end = x + pixel[3] * digit_weight;
        if (end > scanline.size() || digit_weight > scanline.size()) {
            fail_as_damaged("Radiance", "a run does not fit its row");
        }
        for (; x < end; ++x) {
            scanline[x] = scanline[x - 1];
        }
        digit_weight *= 256;
    }
}

void read_radiance_scanline(RadianceBytes& bytes, std::vector<Rgbe>& scanline) {
    const Rgbe first = bytes.pixel();
    if (scanline.size() >= 8 && first[0] == 2 && first[1] == 2 && first[2] < 128) {
        if (first[2] * 256U + first[3] != scanline.size()) {
            fail_as_damaged("Radiance", "a row has the wrong length");
        }
        read_runs_of_each_component(bytes, scanline);
    } else {
        read_whole_pixels(bytes, first, scanline);
    }
}

} // namespace

StoredImage decode_radiance(std::string_view file_bytes) {
    StoredImage image;
    image.linear = true;
    image.bits = 32;
    RadianceBytes bytes(file_bytes);
    for (std::string line = bytes.line(); !line.empty(); line = bytes.line()) {
        if (line.starts_with("FORMAT=32-bit_rle_xyze")) {
            image.chromaticities = Chromaticities{{{1, 0}, {0, 1}, {0, 0}, {1.0F / 3, 1.0F / 3}}};
        }
    }
    RadianceAxis slow;
    RadianceAxis fast;
    std::istringstream(bytes.line()) >> slow.name >> slow.length >> fast.name >> fast.length;
    const bool in_rows = slow.is('Y') && fast.is('X');
    if (!in_rows && !(slow.is('X') && fast.is('Y'))) {
        fail_as_damaged("Radiance", "no size follows the header");
    }
    image.data_window = image.display_window =
        checked_image_window(0, 0, (in_rows ? fast : slow).length, (in_rows ? slow : fast).length);
    // Floats take three times the memory, so they wait until the file has proved whole.
    std::vector<std::vector<Rgbe>> scanlines;
    while (std::ssize(scanlines) < slow.length) {
        read_radiance_scanline(bytes, scanlines.emplace_back(fast.length));
    }
    image.color = make_decoding_target(image.data_window.width, image.data_window.height, 3);

    const int fast_start = fast.place(0);
    const int fast_step = fast.place(1) - fast_start;
    for (int line = 0; line < slow.length; ++line) {
        const int across = slow.place(line);
        int along = fast_start;
        for (const Rgbe& pixel : scanlines[line]) {
            const float scale = pixel[3] == 0 ? 0.0F : std::ldexp(1.0F, pixel[3] - 136);
            float* rgb = in_rows ? image.color.at(along, across) : image.color.at(across, along);
            for (int channel = 0; channel < 3; ++channel) {
                rgb[channel] = pixel[channel] * scale;
            }
            along += fast_step;
        }
    }
    return image;
}

} // namespace flyover
