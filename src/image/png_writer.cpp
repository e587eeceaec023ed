// stb_image_write has no 16-bit samples and no colour chunk, and libpng is twice as slow as libdeflate.
#include "image/png_writer.h"

#include "core/files.h"
#include "core/profile.h"

#include <libdeflate.h>

#include <cstring>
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

/// Each row as its difference from the row above: the cheapest filter that suits photographs.
void filter_png_rows(const Picture& picture, std::uint8_t* filtered) {
    constexpr std::uint8_t up_filter = 2;
    const std::size_t row_bytes = picture.row_bytes();
    const std::vector<std::uint8_t> black(row_bytes);
    for (int y = 0; y < picture.height; ++y, filtered += row_bytes) {
        const std::uint8_t* row = picture.row(y);
        const std::uint8_t* above = y > 0 ? picture.row(y - 1) : black.data();
        *filtered++ = up_filter;
#pragma omp simd
        for (std::size_t i = 0; i < row_bytes; ++i) {
            filtered[i] = row[i] - above[i];
        }
    }
}

} // namespace

std::string encode_png(const Picture& picture) {
    const StageTimer timer("png");
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const std::size_t filtered_bytes = picture.bytes.size() + picture.height;
    const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(filtered_bytes);
    filter_png_rows(picture, filtered.get());
    const std::size_t most_bytes = libdeflate_zlib_compress_bound(compressor.get(), filtered_bytes);
    const auto packed = std::make_unique_for_overwrite<char[]>(most_bytes);
    const std::size_t packed_bytes =
        libdeflate_zlib_compress(compressor.get(), filtered.get(), filtered_bytes, packed.get(), most_bytes);

    constexpr char rgb_colour_type = 2;
    std::string file = "\x89PNG\r\n\x1a\n";
    file.reserve(packed_bytes + 128);
    append_png_chunk(file, "IHDR",
                     big_endian(picture.width) + big_endian(picture.height) +
                         std::string{static_cast<char>(picture.bits), rgb_colour_type, 0, 0, 0});
    append_png_chunk(file, "sRGB", std::string(1, '\0'));
    append_png_chunk(file, "IDAT", {packed.get(), packed_bytes});
    append_png_chunk(file, "IEND", "");
    return file;
}

void write_png(const std::filesystem::path& file, const Picture& picture) {
    write_file(file, encode_png(picture));
}

} // namespace flyover
