#include "core/bytes.h"
#include "core/error.h"
#include "image/appearance.h"
#include "image/decoders.h"

#include <libdeflate.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

namespace flyover {
namespace {

/// By type, the last of each, but for the frames of an animation, whose checksums are joined.
using PngChunks = std::map<std::string_view, std::string>;

/// stb ignores checksums, and would decode a damaged file into wrong pixels.
PngChunks checked_png_chunks(std::string_view bytes) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t framing_bytes = 12; // Length, type and checksum.
    PngChunks chunks;
    std::string_view rest = bytes.substr(std::min(signature_bytes, bytes.size()));
    while (rest.size() >= framing_bytes && whole_number_at(rest, 0) <= rest.size() - framing_bytes) {
        const std::string_view chunk = rest.substr(4, whole_number_at(rest, 0) + std::size_t{4});
        if (chunk.starts_with("IHDR") && chunk.size() >= 12) {
            checked_image_window(0, 0, whole_number_at(chunk, 4), whole_number_at(chunk, 8));
        }
        const bool critical = (chunk[0] & 0x20) == 0;
        if (critical &&
            libdeflate_crc32(0, chunk.data(), chunk.size()) != whole_number_at(rest, 4 + chunk.size())) {
            fail_as_damaged("PNG", "a checksum is wrong");
        }
        if (chunk.starts_with("IEND")) {
            return chunks;
        }
        if (chunk.starts_with("fdAT")) {
            chunks["fdAT"] += rest.substr(4 + chunk.size(), 4);
        } else if (!critical) {
            chunks[chunk.substr(0, 4)] = chunk.substr(4);
        }
        rest.remove_prefix(chunk.size() + 8);
    }
    fail_as_damaged("PNG", "it ends too soon");
}

/// Empty if it is damaged, which viewers overlook too.
std::string unpacked_png_profile(std::string_view chunk) {
    constexpr std::size_t largest_profile_bytes = 4U << 20U;
    chunk.remove_prefix(std::min(chunk.find('\0') + 2, chunk.size())); // Its name and method.
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string profile(largest_profile_bytes, '\0');
    std::size_t used = 0;
    const bool whole =
        inflater && libdeflate_zlib_decompress(inflater.get(), chunk.data(), chunk.size(), profile.data(),
                                               profile.size(), &used) == LIBDEFLATE_SUCCESS;
    return profile.substr(0, whole ? used : 0);
}

/// In the order of precedence of the PNG specification. Values that only approximate sRGB are left out.
ColorTags png_color_tags(PngChunks& chunks) {
    constexpr float unit = 100'000;
    ColorTags tags;
    if (chunks.contains("iCCP")) {
        tags.icc_profile = unpacked_png_profile(chunks["iCCP"]);
    }
    if (!tags.icc_profile.empty() || chunks.contains("sRGB")) {
        return tags;
    }
    if (const float exponent = whole_number_at(chunks["gAMA"], 0) / unit;
        exponent > 0 && std::abs(exponent - 1 / 2.2F) > 0.005F) {
        tags.gamma = 1 / exponent;
    }
    Chromaticities primaries{};
    bool other_primaries = false;
    for (int i = 0; i < 8 && chunks["cHRM"].size() == 32; ++i) {
        const int color = (i / 2 + 3) % 4; // White comes first.
        primaries[color][i % 2] = whole_number_at(chunks["cHRM"], 4 * i) / unit;
        other_primaries =
            other_primaries || std::abs(primaries[color][i % 2] - srgb_chromaticities[color][i % 2]) > 0.001F;
    }
    tags.primaries = other_primaries ? std::optional(primaries) : std::nullopt;
    return tags;
}

void set_pixel_densities(StoredImage& image, double across, double down) {
    image.pixel_aspect = across > 0 && down > 0 ? down / across : 1;
}

void read_png_metadata(PngChunks chunks, StoredImage& image) {
    image.color_tags = png_color_tags(chunks);
    image.orientation = exif_orientation(chunks["eXIf"]);
    set_pixel_densities(image, whole_number_at(chunks["pHYs"], 0), whole_number_at(chunks["pHYs"], 4));
    if (chunks.contains("cICP") && !chunks["cICP"].starts_with("\x01\x0d")) { // Those two codes are sRGB.
        image.uninterpreted["cICP colour space"] = chunks["cICP"];
    }
    if (chunks.contains("fdAT")) {
        image.uninterpreted["later frames"] = chunks["fdAT"];
    }
}

/// stb 2.27 writes past the end of a Huffman table that has more than 256 codes.
void check_jpeg_tables(std::string_view bytes) {
    const auto byte_at = [&](std::size_t at) -> std::size_t { return whole_number_at(bytes, at, 1); };
    constexpr std::size_t huffman_tables = 0xc4;
    constexpr std::size_t end_of_image = 0xd9;
    for (std::size_t at = bytes.find('\xff');
         at != std::string_view::npos && byte_at(at + 1) != end_of_image;) {
        const std::size_t marker = byte_at(at + 1);
        const bool has_length = marker > 1 && marker != 0xff && (marker < 0xd0 || marker > end_of_image);
        const std::size_t end = at + (has_length ? 2 + whole_number_at(bytes, at + 2, 2) : 1);
        // A table is its name, the count of codes of each of 16 lengths, and their values.
        for (std::size_t table = at + 4; marker == huffman_tables && table < end;) {
            std::size_t codes = 0;
            for (std::size_t length = 1; length <= 16; ++length) {
                codes += byte_at(table + length);
            }
            if (codes > 256) {
                fail_as_damaged("JPEG", "a Huffman table is too long");
            }
            table += 17 + codes;
        }
        at = bytes.find('\xff', end);
    }
}

void read_jpeg_metadata(std::string_view bytes, StoredImage& image) {
    constexpr std::uint32_t start_of_scan = 0xffda;
    for (std::size_t at = 2; at + 4 <= bytes.size() && whole_number_at(bytes, at, 2) != start_of_scan;) {
        if (whole_number_at(bytes, at, 2) == 0xffff) { // Padding.
            ++at;
            continue;
        }
        const std::size_t length = std::max(whole_number_at(bytes, at + 2, 2), 2U);
        const std::string_view segment = bytes.substr(at + 4, length - 2);
        if (segment.starts_with("Exif") && segment.size() > 6) {
            image.orientation = exif_orientation(segment.substr(6));
        } else if (segment.starts_with("ICC_PROFILE") && segment.size() > 14) {
            image.color_tags.icc_profile += segment.substr(14);
        } else if (segment.starts_with("JFIF")) {
            set_pixel_densities(image, whole_number_at(segment, 8, 2), whole_number_at(segment, 10, 2));
        }
        at += 2 + length;
    }
}

template <typename Code>
using StbLoader = Code* (*)(const stbi_uc*, int, int*, int*, int*, int);

template <typename Code>
StoredImage load_with_stb(std::string_view bytes, StbLoader<Code> load, std::string_view format) {
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<Code, decltype(&stbi_image_free)> owner(
        load(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width, &height,
             &channels, 0),
        stbi_image_free);
    if (!owner) {
        if (stbi_failure_reason() == std::string_view("outofmem")) {
            throw std::bad_alloc();
        }
        fail_as_damaged(format, stbi_failure_reason());
    }
    StoredImage image;
    image.bits = std::numeric_limits<Code>::digits;
    image.data_window = image.display_window = {0, 0, width, height};
    image.color = make_decoding_target(width, height, channels < 3 ? 1 : 3);
    constexpr float largest = std::numeric_limits<Code>::max();
    const Code* codes = owner.get();
    float* color = image.color.samples.data();
    if (channels == image.color.channels) {
        const std::size_t count = image.color.samples.size();
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            color[i] = codes[i] / largest;
        }
        return image;
    }
    image.alpha = make_decoding_target(width, height, 1);
    for (float& alpha : image.alpha.samples) {
        for (int channel = 1; channel < channels; ++channel) {
            *color++ = *codes++ / largest;
        }
        alpha = *codes++ / largest;
    }
    return image;
}

} // namespace

StoredImage decode_png(std::string_view bytes) {
    PngChunks chunks = checked_png_chunks(bytes);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    StoredImage image = stbi_is_16_bit_from_memory(data, static_cast<int>(bytes.size())) != 0
                            ? load_with_stb<stbi_us>(bytes, stbi_load_16_from_memory, "PNG")
                            : load_with_stb<stbi_uc>(bytes, stbi_load_from_memory, "PNG");
    read_png_metadata(std::move(chunks), image);
    return image;
}

StoredImage decode_bmp(std::string_view bytes) {
    const auto number = [&](std::size_t at, std::size_t count) {
        return whole_number_at(bytes, at, count, false);
    };
    const std::size_t size_bytes = number(14, 4) == 12 ? 2 : 4; // OS/2's header is shorter.
    // A negative height means that the top row comes first.
    const PixelWindow window =
        checked_image_window(0, 0, number(18, size_bytes),
                             std::llabs(static_cast<std::int32_t>(number(18 + size_bytes, size_bytes))));
    if (const std::uint32_t compression = size_bytes == 4 ? number(30, 4) : 0;
        compression != 0 && compression != 3) {
        throw InputError("is a compressed BMP; save it without compression, or as PNG");
    }
    // stb would fill what is missing with black.
    const std::size_t row_bytes = (std::size_t{number(20 + 2 * size_bytes, 2)} * window.width + 31) / 32 * 4;
    if (number(10, 4) + row_bytes * window.height > bytes.size()) {
        fail_as_damaged("BMP", "it ends too soon");
    }
    return load_with_stb<stbi_uc>(bytes, stbi_load_from_memory, "BMP");
}

StoredImage decode_jpeg(std::string_view bytes) {
    check_jpeg_tables(bytes);
    int width = 0;
    int height = 0;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    if (stbi_info_from_memory(data, static_cast<int>(bytes.size()), &width, &height, nullptr) != 0) {
        checked_image_window(0, 0, width, height);
    }
    StoredImage image = load_with_stb<stbi_uc>(bytes, stbi_load_from_memory, "JPEG");
    read_jpeg_metadata(bytes, image);
    return image;
}

} // namespace flyover
