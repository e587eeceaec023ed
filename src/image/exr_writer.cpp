#include "image/exr_writer.h"

#include "core/error.h"
#include "core/profile.h"

#include <tinyexr.h>

#include <cstdlib>
#include <memory>

namespace flyover {
namespace {

struct ExrPlane {
    std::vector<float> samples;
    ExrType type;
};

/// By name, which is the order that the format requires.
std::map<std::string, ExrPlane> split_into_planes(const std::vector<ExrChannelGroup>& groups) {
    std::map<std::string, ExrPlane> planes;
    for (const ExrChannelGroup& group : groups) {
        const Image& image = *group.image;
        for (int channel = 0; channel < image.channels; ++channel) {
            std::vector<float> samples(image.pixel_count());
            for (std::size_t pixel = 0; pixel < samples.size(); ++pixel) {
                samples[pixel] = image.samples[pixel * image.channels + channel];
            }
            planes[group.names[channel]] = {std::move(samples), group.type};
        }
    }
    return planes;
}

/// Points at `value`, which tinyexr only reads.
EXRAttribute raw_attribute(std::string_view name, std::string_view type, const void* value,
                           std::size_t bytes) {
    EXRAttribute attribute{};
    name.copy(attribute.name, sizeof attribute.name - 1);
    type.copy(attribute.type, sizeof attribute.type - 1);
    attribute.value = static_cast<unsigned char*>(const_cast<void*>(value));
    attribute.size = static_cast<int>(bytes);
    return attribute;
}

std::vector<EXRAttribute> raw_attributes(const ExrAttributes& attributes) {
    static constexpr std::array rec709{0.64F, 0.33F, 0.30F, 0.60F, 0.15F, 0.06F, 0.3127F, 0.3290F};
    std::vector raw{raw_attribute("chromaticities", "chromaticities", rec709.data(), sizeof rec709)};
    for (const auto& [name, value] : attributes) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            raw.push_back(raw_attribute(name, "string", text->data(), text->size()));
        } else if (const auto* matrix = std::get_if<ExrMatrix>(&value)) {
            raw.push_back(raw_attribute(name, "m44f", matrix->data(), sizeof *matrix));
        } else {
            raw.push_back(raw_attribute(name, "float", &std::get<float>(value), sizeof(float)));
        }
    }
    return raw;
}

} // namespace

std::string encode_exr(const std::vector<ExrChannelGroup>& groups, const ExrAttributes& attributes) {
    const StageTimer timer("exr");
    std::map<std::string, ExrPlane> planes = split_into_planes(groups);
    std::vector<EXRChannelInfo> channels;
    std::vector<unsigned char*> samples;
    std::vector<int> given_types(planes.size(), TINYEXR_PIXELTYPE_FLOAT);
    std::vector<int> stored_types;
    for (auto& [name, plane] : planes) {
        name.copy(channels.emplace_back().name, sizeof(EXRChannelInfo::name) - 1);
        samples.push_back(reinterpret_cast<unsigned char*>(plane.samples.data()));
        stored_types.push_back(plane.type == ExrType::half ? TINYEXR_PIXELTYPE_HALF
                                                           : TINYEXR_PIXELTYPE_FLOAT);
    }
    std::vector<EXRAttribute> custom = raw_attributes(attributes);

    EXRImage image{};
    image.width = groups.front().image->width;
    image.height = groups.front().image->height;
    image.num_channels = static_cast<int>(planes.size());
    image.images = samples.data();
    EXRHeader header{};
    header.compression_type = TINYEXR_COMPRESSIONTYPE_PIZ;
    header.num_channels = image.num_channels;
    header.channels = channels.data();
    header.pixel_types = given_types.data();
    header.requested_pixel_types = stored_types.data();
    header.num_custom_attributes = static_cast<int>(custom.size());
    header.custom_attributes = custom.data();

    unsigned char* memory = nullptr;
    const char* problem = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, &problem);
    const std::unique_ptr<unsigned char, decltype(&std::free)> owned(memory, std::free);
    if (size == 0) {
        const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> cause(problem, FreeEXRErrorMessage);
        throw MachineError("cannot encode an EXR file: {}", cause ? cause.get() : "out of memory");
    }
    return {reinterpret_cast<const char*>(memory), size};
}

} // namespace flyover
