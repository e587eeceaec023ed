// stb_image_write has no 16-bit samples and no colour chunk, and libpng is many times as slow as this.
#include "image/png_writer.h"

#include "core/files.h"
#include "core/profile.h"
#include "image/fast_zlib.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

namespace flyover {
namespace {

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
    const std::uint32_t checksum =
        libdeflate_crc32(libdeflate_crc32(0, type.data(), type.size()), data.data(), data.size());
    file.append(big_endian(data.size())).append(type).append(data).append(big_endian(checksum));
}

/// Each byte as its difference from the pixel to its left. Land and sea recede up the frame, so they change
/// far less along a row than down a column.
void filter_png_rows(const Picture& picture, std::uint8_t* filtered) {
    constexpr std::uint8_t sub_filter = 1;
    const std::size_t row_bytes = picture.row_bytes();
    const std::size_t pixel_bytes = 3 * picture.bits / 8;
    for (int y = 0; y < picture.height; ++y, filtered += row_bytes) {
        const std::uint8_t* row = picture.row(y);
        *filtered++ = sub_filter;
        std::copy_n(row, pixel_bytes, filtered);
#pragma omp simd
        for (std::size_t i = pixel_bytes; i < row_bytes; ++i) {
            filtered[i] = row[i] - row[i - pixel_bytes];
        }
    }
}

} // namespace

std::string encode_png(const Picture& picture) {
    const StageTimer timer("png");
    const std::size_t filtered_bytes = picture.bytes.size() + picture.height;
    const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(filtered_bytes);
    filter_png_rows(picture, filtered.get());
    constexpr std::size_t block_bytes = 1U << 17U;
    std::string packed;
    packed.reserve(filtered_bytes);
    append_fast_zlib({filtered.get(), filtered_bytes}, block_bytes, packed);

    constexpr char rgb_colour_type = 2;
    std::string file = "\x89PNG\r\n\x1a\n";
    file.reserve(packed.size() + 128);
    append_png_chunk(file, "IHDR",
                     big_endian(picture.width) + big_endian(picture.height) +
                         std::string{static_cast<char>(picture.bits), rgb_colour_type, 0, 0, 0});
    append_png_chunk(file, "sRGB", std::string(1, '\0'));
    append_png_chunk(file, "IDAT", packed);
    append_png_chunk(file, "IEND", "");
    return file;
}

void write_png(const std::filesystem::path& file, const Picture& picture) {
    write_file(file, encode_png(picture));
}

} // namespace flyover
