#include "core/srgb.h"
#include "image/color_interop.h"
#include "image/read.h"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

glm::dvec3 xyz_of_unit_sum(const std::array<float, 2>& xy) {
    return {xy[0], xy[1], 1.0 - xy[0] - xy[1]};
}

glm::dvec3 white_xyz(const Chromaticities& space) {
    return xyz_of_unit_sum(space[3]) / static_cast<double>(space[3][1]);
}

glm::dmat3 diagonal_matrix(const glm::dvec3& v) {
    return {v.x, 0, 0, 0, v.y, 0, 0, 0, v.z};
}

glm::dmat3 rgb_to_xyz(const Chromaticities& space) {
    const glm::dmat3 primaries(xyz_of_unit_sum(space[0]), xyz_of_unit_sum(space[1]),
                               xyz_of_unit_sum(space[2]));
    return primaries * diagonal_matrix(glm::inverse(primaries) * white_xyz(space));
}

/// White stays white, by Bradford's adaptation (Lam 1985).
glm::dmat3 to_rec709(const Chromaticities& space) {
    const glm::dmat3 cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    const glm::dvec3 gains = (cones * white_xyz(srgb_chromaticities)) / (cones * white_xyz(space));
    return glm::inverse(cones * rgb_to_xyz(srgb_chromaticities)) * diagonal_matrix(gains) * cones *
           rgb_to_xyz(space);
}

const std::vector<float>& light_of_16_bit_codes() {
    static const std::vector<float> table = [] {
        std::vector<float> light(65536);
        for (std::size_t code = 0; code < light.size(); ++code) {
            light[code] = static_cast<float>(light_from_srgb(static_cast<double>(code) / 65535));
        }
        return light;
    }();
    return table;
}

} // namespace

Image linear_rgb(const StoredImage& image) {
    return linear_rgb({.color = image.color,
                       .linear = image.linear,
                       .chromaticities = image.chromaticities,
                       .text_attributes = image.text_attributes});
}

Image linear_rgb(StoredImage&& image) {
    Image rgb;
    if (image.color.channels == 3) {
        rgb = std::move(image.color);
    } else {
        rgb = Image(image.color.width, image.color.height, 3);
        for (std::size_t i = 0; i < rgb.samples.size(); ++i) {
            rgb.samples[i] = image.color.samples[i / 3];
        }
    }
    if (!image.linear) {
        const std::vector<float>& light = light_of_16_bit_codes();
        for (float& sample : rgb.samples) {
            sample = light[std::lrint(std::clamp(sample, 0.0F, 1.0F) * 65535)];
        }
    }
    if (const std::optional<InteropSpace> space = find_interop_space(color_interop_id(image));
        space && space->gamma != 1.F) {
        for (float& sample : rgb.samples) {
            const float size = std::abs(sample);
            sample = std::copysign(space->gamma ? std::pow(size, *space->gamma)
                                                : static_cast<float>(light_from_srgb(size)),
                                   sample);
        }
    }
    if (image.chromaticities && *image.chromaticities != srgb_chromaticities) {
        const glm::mat3 conversion(to_rec709(*image.chromaticities));
        for (std::size_t i = 0; i < rgb.samples.size(); i += 3) {
            float* pixel = &rgb.samples[i];
            const glm::vec3 converted = conversion * glm::vec3(pixel[0], pixel[1], pixel[2]);
            pixel[0] = converted.x;
            pixel[1] = converted.y;
            pixel[2] = converted.z;
        }
    }
    return rgb;
}

} // namespace flyover
