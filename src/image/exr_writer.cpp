#include "image/exr_writer.h"

#include "core/error.h"
#include "core/profile.h"
#include "image/deflate.h"
#include "image/read.h"

#include <half.h>
#include <zlib.h>

#include <cstdlib>
#include <cstring>
#include <memory>

namespace flyover {
namespace {

int compress_exr_chunk(Bytef* stream, uLong* stream_bytes, const Bytef* chunk, uLong chunk_bytes) {
    *stream_bytes = deflate_zlib({chunk, chunk_bytes}, {stream, *stream_bytes});
    return Z_OK;
}

} // namespace
} // namespace flyover

// tinyexr is compiled here so that its calls of zlib's compressor can go to ours.
#define compress flyover::compress_exr_chunk
#define compressBound flyover::deflated_bound_bytes
#define TINYEXR_USE_MINIZ 0
#define TINYEXR_USE_PIZ 0
#define TINYEXR_IMPLEMENTATION
#include <tinyexr.h>
#undef compress
#undef compressBound

namespace flyover {
namespace {

/// One channel's samples by themselves, as tinyexr takes them.
struct ExrPlane {
    int type = TINYEXR_PIXELTYPE_FLOAT;
    std::vector<unsigned char> bytes;
};

template <typename Convert>
std::vector<unsigned char> plane_bytes(const Image& image, int channel, Convert convert) {
    constexpr std::size_t sample_bytes = sizeof(convert(0));
    std::vector<unsigned char> bytes(image.pixel_count() * sample_bytes);
    const float* sample = image.samples.data() + channel;
    const int stride = image.channels;
    for (unsigned char *out = bytes.data(), *end = out + bytes.size(); out != end;
         out += sample_bytes, sample += stride) {
        const auto stored = convert(*sample);
        std::memcpy(out, &stored, sample_bytes);
    }
    return bytes;
}

ExrPlane exr_plane(const ExrChannelGroup& group, int channel) {
    if (group.type == ExrType::full) {
        return {TINYEXR_PIXELTYPE_FLOAT,
                plane_bytes(*group.image, channel, [](float value) { return value; })};
    }
    // tinyexr's own conversion rounds ties away from zero, and every other writer to even.
    return {TINYEXR_PIXELTYPE_HALF,
            plane_bytes(*group.image, channel, [](float value) { return Imath::half(value).bits(); })};
}

/// It points into `value`.
template <typename Element>
EXRAttribute exr_attribute(const std::string& name, std::string_view type, const Element* value,
                           std::size_t count) {
    EXRAttribute attribute{.value = reinterpret_cast<unsigned char*>(const_cast<Element*>(value)),
                           .size = static_cast<int>(count * sizeof(Element))};
    name.copy(attribute.name, sizeof attribute.name - 1);
    type.copy(attribute.type, sizeof attribute.type - 1);
    return attribute;
}

std::vector<EXRAttribute> exr_attributes(const ExrAttributes& attributes) {
    std::vector<EXRAttribute> list;
    if (!attributes.contains("chromaticities")) {
        list.push_back(exr_attribute("chromaticities", "chromaticities", &srgb_chromaticities, 1));
    }
    for (const auto& [name, value] : attributes) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            list.push_back(exr_attribute(name, "string", text->data(), text->size()));
        } else if (const auto* matrix = std::get_if<ExrMatrix>(&value)) {
            list.push_back(exr_attribute(name, "m44f", matrix->data(), matrix->size()));
        } else if (const auto* primaries = std::get_if<ExrChromaticities>(&value)) {
            list.push_back(exr_attribute(name, "chromaticities", primaries->data(), primaries->size()));
        } else {
            list.push_back(exr_attribute(name, "float", &std::get<float>(value), 1));
        }
    }
    return list;
}

} // namespace

std::string encode_exr(const std::vector<ExrChannelGroup>& groups, const ExrAttributes& attributes) {
    const StageTimer timer("exr");
    // By name, which is the order that the format requires.
    std::map<std::string, ExrPlane> planes;
    for (const ExrChannelGroup& group : groups) {
        for (int channel = 0; channel < group.image->channels; ++channel) {
            planes[group.names[channel]] = exr_plane(group, channel);
        }
    }
    std::vector<EXRChannelInfo> channels;
    std::vector<int> types;
    std::vector<unsigned char*> samples;
    for (auto& [name, plane] : planes) {
        name.copy(channels.emplace_back().name, sizeof EXRChannelInfo::name - 1);
        types.push_back(plane.type);
        samples.push_back(plane.bytes.data());
    }
    std::vector<EXRAttribute> custom = exr_attributes(attributes);

    EXRHeader header;
    InitEXRHeader(&header);
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    header.long_name = 1;
    header.pixel_aspect_ratio = header.screen_window_width = 1;
    header.num_channels = static_cast<int>(channels.size());
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.num_custom_attributes = static_cast<int>(custom.size());
    header.custom_attributes = custom.data();
    EXRImage image;
    InitEXRImage(&image);
    image.width = groups.front().image->width;
    image.height = groups.front().image->height;
    image.num_channels = header.num_channels;
    image.images = samples.data();

    unsigned char* memory = nullptr;
    const std::size_t size_bytes = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(memory, std::free);
    if (size_bytes == 0) {
        throw MachineError("tinyexr cannot encode a picture of {}x{}", image.width, image.height);
    }
    return {reinterpret_cast<const char*>(memory), size_bytes};
}

} // namespace flyover
