#include "film/frame_exr.h"

#include "core/text.h"
#include "core/vector_math.h"
#include "image/read.h"
#include "render/mattes.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace flyover {
namespace {

constexpr const char* tone_attribute = "flyoverTone";
constexpr const char* deep_png_attribute = "flyoverPngBits";
constexpr const char* alpha_attribute = "flyoverAlpha";

ExrMatrix exr_matrix(const glm::dmat4& matrix) {
    ExrMatrix values{};
    for (int i = 0; i < 16; ++i) {
        values[i] = static_cast<float>(matrix[i / 4][i % 4]);
    }
    return values;
}

/// Files and names may hold spaces, so each has an attribute of its own, such as "flyoverTone.lut".
ExrAttributes tone_attributes(ToneSettings tone, double gain) {
    if (tone.veil) {
        for (double& channel : tone.veil->light) {
            channel *= gain;
        }
    }
    ExrAttributes attributes;
    std::string words;
    for (const auto& [name, value] : tone_values(tone)) {
        if (is_free_text(name)) {
            attributes[fmt::format("{}.{}", tone_attribute, name)] = value;
        } else {
            words.append(words.empty() ? "" : " ").append(name).append("=").append(value);
        }
    }
    attributes[tone_attribute] = words;
    return attributes;
}

ExrAttributes frame_attributes(const MeteredFrame& metered, const Exposure& exposure) {
    // OpenEXR's camera looks along +Z, and its NDC runs from (0, 0) at the top left to (1, 1).
    const glm::dmat4 forward_z = glm::scale(glm::dmat4(1), {1, 1, -1});
    const glm::dmat4 ndc_from_clip = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, -0.5, 1});
    const RenderedFrame& frame = metered.rendered;
    ExrAttributes attributes{{"whiteLuminance", static_cast<float>(1 / exposure.gain)},
                             {"worldToCamera", exr_matrix(forward_z * frame.camera_from_planet)}};
    attributes.merge(tone_attributes(metered.tone, exposure.gain));
    if (frame.clip_from_camera) {
        attributes["worldToNDC"] =
            exr_matrix(ndc_from_clip * *frame.clip_from_camera * frame.camera_from_planet);
    }
    return attributes;
}

/// With Bradford's adaptation from D65 to the white of ACES.
void convert_to_acescg(Image& light) {
    for (std::size_t i = 0; i < light.samples.size(); i += 3) {
        float* rgb = &light.samples[i];
        const vector_math::Rgb converted = vector_math::transform(
            {rgb[0], rgb[1], rgb[2]}, {0.6130974F, 0.3395231F, 0.0473795F},
            {0.0701937F, 0.9163539F, 0.0134524F}, {0.0206156F, 0.1095698F, 0.8698146F});
        rgb[0] = converted.r;
        rgb[1] = converted.g;
        rgb[2] = converted.b;
    }
}

} // namespace

std::string encode_frame_exr(MeteredFrame metered, const Exposure& exposure, const OutputSettings& output) {
    RenderedFrame& frame = metered.rendered;
    ExrAttributes attributes = frame_attributes(metered, exposure);
    if (output.aovs.contains("alpha")) {
        std::ranges::transform(frame.radiance.samples, frame.sky_share.samples,
                               frame.radiance.samples.begin(),
                               [](float light, float sky_share) { return light * (1 - sky_share); });
        attributes[alpha_attribute] = "premultiplied";
    }
    if (output.acescg) {
        convert_to_acescg(frame.radiance);
        attributes["chromaticities"] =
            ExrChromaticities{0.713F, 0.293F, 0.165F, 0.83F, 0.128F, 0.044F, 0.32168F, 0.33767F};
        attributes["colorInteropID"] = "lin_ap1_scene";
    }
    expose(frame.radiance, exposure);
    const std::map<std::string, ExrChannelGroup> aovs{
        {"depth", {&frame.depth_m, {"Z"}}},   {"normal", {&frame.normal, {"N.X", "N.Y", "N.Z"}}},
        {"id", {&frame.id, {"id"}}},          {"matte", {&frame.matte, {"A"}}},
        {"alpha", {&frame.matte, {"A"}}},     {"motion", {&frame.motion_px, {"motion.X", "motion.Y"}}},
        {"level", {&frame.level, {"level"}}}, {"class", {&frame.surface_class, {"class"}}}};
    std::vector<ExrChannelGroup> groups{{&frame.radiance, {"R", "G", "B"}, exposure.precision}};
    for (const std::string& name : output.aovs) {
        if (name != "mattes") {
            groups.push_back(aovs.at(name));
        }
    }
    for (std::size_t matte = 0; matte < 4 * frame.mattes.size(); ++matte) {
        if (matte % 4 == 0) {
            groups.push_back({&frame.mattes[matte / 4]});
        }
        groups.back().names.push_back(fmt::format("matte.{}", matte_names.at(matte)));
    }
    if (output.png_bits == 16) {
        attributes[deep_png_attribute] = "16";
    }
    return encode_exr(groups, attributes);
}

std::optional<ToneSettings> recorded_tone(const StoredImage& image) {
    const auto attribute = image.text_attributes.find(tone_attribute);
    if (attribute == image.text_attributes.end()) {
        return std::nullopt;
    }
    ToneValues values;
    for (const std::string& word : split_trimmed(attribute->second, ' ')) {
        const std::vector<std::string> sides = split_trimmed(word, '=');
        values[sides.front()] = sides.back();
    }
    const std::string prefix = std::string(tone_attribute) + ".";
    for (const auto& [name, text] : image.text_attributes) {
        if (name.starts_with(prefix)) {
            values[name.substr(prefix.size())] = text;
        }
    }
    return with_tone_values({}, values);
}

bool is_without_sky(const StoredImage& image) {
    return image.text_attributes.contains(alpha_attribute);
}

int recorded_png_bits(const StoredImage& image) {
    return image.text_attributes.contains(deep_png_attribute) ? 16 : 8;
}

} // namespace flyover
