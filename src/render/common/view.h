#pragma once

#include "render/common/pixel_box.h"
#include "scene/output_settings.h"
#include "shaders/common/uniforms.h"
#include "world/space/bounds.h"

#include <cmath>

namespace flyover {

/// What a view is for. Passes may spend less on those that nobody sees directly.
enum class ViewPurpose {
    picture,
    /// Metering. It must not depend on the quality or any other option.
    probe,
    /// A face of an object's cube map of the scene.
    reflection,
};

template <typename Value>
Value by_quality(Quality quality, Value draft, Value standard, Value high) {
    return quality == Quality::draft ? draft : quality == Quality::standard ? standard : high;
}

/// One perspective look at the world. Samples, probes, reflections and the faces of a panorama are all views.
struct View {
    static constexpr double near_m = 0.05;

    /// In world coordinates.
    glm::dvec3 eye_m{0};
    /// The camera looks along its -Z, with +Y up in the picture.
    glm::dmat3 tangent_from_camera{1};
    int width_px = 1;
    int height_px = 1;
    /// The size of a pixel at the middle of the picture.
    double pixel_angle_rad = 0;
    /// Where in each pixel this sample lies, from its centre, rightwards and downwards.
    glm::dvec2 offset_px{0};
    /// The width, in pixels, to which detail is filtered: 1, or less when several samples share a pixel.
    double footprint_px = 1;
    ViewPurpose purpose = ViewPurpose::picture;
    /// The instance whose surroundings this is a reflection of.
    std::optional<int> left_out_instance;
    /// Nearer land hides all that is farther than this along the ground.
    double hidden_beyond_m = HUGE_VAL;

    bool operator==(const View&) const = default;

    glm::ivec2 size_px() const { return {width_px, height_px}; }
    /// With reversed depth: clip Z is `near_m`, and W is the distance along the axis.
    glm::dmat4 clip_from_tangent() const;
    /// Takes (x, y, 1), from the top left corner, to a ray whose length along the axis is 1.
    glm::dmat3 ray_from_pixel() const;
    /// Whether a sphere, given in the tangent frame at the eye, may show.
    bool sees(const glm::dvec3& centre_m, double radius_m) const;

    /// Those that a box of the world may cover.
    PixelBox pixels_of(const Bounds& bounds, double low_m, double high_m) const;

    ViewUniforms uniforms() const;
};

} // namespace flyover
