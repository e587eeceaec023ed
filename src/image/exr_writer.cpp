// OpenEXR and tinyexr take longer to compress a frame than all else between drawing and the disk, so this
// writes the one layout that we need: a single part of ZIP scanlines, as in "OpenEXR File Layout".
#include "image/exr_writer.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "image/fast_zlib.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace flyover {
namespace {

constexpr int zip_chunk_rows = 16;

struct WrittenChannel {
    const Image* image;
    int index;
    ExrType type;
};

/// By name, which is the order that the format requires.
using WrittenChannels = std::map<std::string, WrittenChannel>;

/// The file is little-endian, like every machine that `fast_zlib` builds on.
template <typename... Values>
std::string raw_bytes(const Values&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

std::string exr_header(const WrittenChannels& channels, const Image& image, const ExrAttributes& attributes) {
    constexpr int magic_number = 20000630;
    constexpr int version_with_long_names = 0x402;
    constexpr char zip_compression = 3;
    constexpr char top_row_first = 0;
    std::string header = raw_bytes(magic_number, version_with_long_names);
    const auto add = [&](const std::string& name, const char* type, const std::string& value) {
        header += name + '\0' + type + '\0' + raw_bytes(static_cast<int>(value.size())) + value;
    };
    std::string channel_list;
    for (const auto& [name, channel] : channels) {
        channel_list += name + '\0' + raw_bytes(channel.type == ExrType::half ? 1 : 2, 0, 1, 1);
    }
    add("channels", "chlist", channel_list + '\0');
    add("chromaticities", "chromaticities",
        raw_bytes(0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F));
    add("compression", "compression", raw_bytes(zip_compression));
    add("dataWindow", "box2i", raw_bytes(0, 0, image.width - 1, image.height - 1));
    add("displayWindow", "box2i", raw_bytes(0, 0, image.width - 1, image.height - 1));
    add("lineOrder", "lineOrder", raw_bytes(top_row_first));
    add("pixelAspectRatio", "float", raw_bytes(1.F));
    add("screenWindowCenter", "v2f", raw_bytes(0.F, 0.F));
    add("screenWindowWidth", "float", raw_bytes(1.F));
    for (const auto& [name, value] : attributes) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            add(name, "string", *text);
        } else if (const auto* matrix = std::get_if<ExrMatrix>(&value)) {
            add(name, "m44f", raw_bytes(*matrix));
        } else {
            add(name, "float", raw_bytes(std::get<float>(value)));
        }
    }
    return header + '\0';
}

/// To nearest, ties to even, by Fabian Giesen's method.
std::uint16_t half_bits(float value) {
    const std::uint32_t sign = std::bit_cast<std::uint32_t>(value) & 0x80000000U;
    const std::uint32_t size = std::bit_cast<std::uint32_t>(value) ^ sign;
    const std::uint32_t subnormal =
        std::bit_cast<std::uint32_t>(std::bit_cast<float>(size) + 0.5F) - 0x3f000000U;
    const std::uint32_t normal = (size + 0xc8000fffU + (size >> 13U & 1U)) >> 13U;
    const std::uint32_t beyond = size > 0x7f800000U ? 0x7e00U : 0x7c00U;
    return sign >> 16U | (size >= 0x47800000U ? beyond : size < 0x38800000U ? subnormal : normal);
}

FLYOVER_VECTORISED void append_exr_row(const WrittenChannel& channel, int y,
                                       std::vector<std::uint16_t>& chunk) {
    const std::ptrdiff_t width = channel.image->width;
    const std::ptrdiff_t stride = channel.image->channels;
    const float* samples = channel.image->at(0, y) + channel.index;
    const std::size_t start = chunk.size();
    chunk.resize(start + (channel.type == ExrType::half ? width : 2 * width));
    std::uint16_t* row = chunk.data() + start;
    if (channel.type == ExrType::half) {
#pragma omp simd
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            row[x] = half_bits(samples[x * stride]);
        }
        return;
    }
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        std::memcpy(row + 2 * x, samples + x * stride, sizeof(float));
    }
}

/// ZIP's filter: all the low bytes and then all the high ones, each as its difference from the one before.
FLYOVER_VECTORISED void filter_exr_chunk(const std::uint16_t* chunk, std::size_t count,
                                         std::uint8_t* filtered) {
    filtered[0] = chunk[0];
    filtered[count] = (chunk[0] >> 8U) - chunk[count - 1] + 128;
#pragma omp simd
    for (std::size_t i = 1; i < count; ++i) {
        filtered[i] = chunk[i] - chunk[i - 1] + 128;
        filtered[count + i] = (chunk[i] >> 8U) - (chunk[i - 1] >> 8U) + 128;
    }
}

/// A chunk that does not shrink is stored as it is, which readers tell by its size.
std::string pack_exr_chunk(const std::vector<std::uint16_t>& chunk) {
    std::vector<std::uint8_t> filtered(2 * chunk.size());
    filter_exr_chunk(chunk.data(), chunk.size(), filtered.data());
    std::string packed;
    append_fast_zlib(filtered, chunk.size(), packed);
    if (packed.size() >= filtered.size()) {
        packed.assign(reinterpret_cast<const char*>(chunk.data()), filtered.size());
    }
    return packed;
}

} // namespace

std::string encode_exr(const std::vector<ExrChannelGroup>& groups, const ExrAttributes& attributes) {
    const StageTimer timer("exr");
    WrittenChannels channels;
    for (const ExrChannelGroup& group : groups) {
        for (int index = 0; index < group.image->channels; ++index) {
            channels[group.names[index]] = {group.image, index, group.type};
        }
    }
    const Image& first = *groups.front().image;
    std::string file = exr_header(channels, first, attributes);
    std::size_t offset_entry = file.size();
    file.reserve(2 * first.pixel_count() * channels.size());
    file.append(sizeof(std::uint64_t) * ((first.height + zip_chunk_rows - 1) / zip_chunk_rows), '\0');
    std::vector<std::uint16_t> chunk;
    for (int top = 0; top < first.height; top += zip_chunk_rows, offset_entry += sizeof(std::uint64_t)) {
        chunk.clear();
        for (int y = top; y < std::min(top + zip_chunk_rows, first.height); ++y) {
            for (const auto& entry : channels) {
                append_exr_row(entry.second, y, chunk);
            }
        }
        const std::string packed = pack_exr_chunk(chunk);
        file.replace(offset_entry, sizeof(std::uint64_t), raw_bytes(std::uint64_t{file.size()}));
        file.append(raw_bytes(top, static_cast<int>(packed.size()))).append(packed);
    }
    return file;
}

} // namespace flyover
