#include "render/water/land_mirror.h"

#include <glm/gtc/matrix_transform.hpp>

#include <bit>

namespace flyover {
namespace {

constexpr int mirror_mip_levels = 5;
/// From higher up, land is too flat to show in water.
constexpr double highest_mirror_eye_m = 12'000;

/// Sizes come from a short list, so that few targets are ever made.
int mirror_size_px(int wanted_px) {
    const int step = std::max(static_cast<int>(std::bit_floor(static_cast<unsigned>(wanted_px))) / 2, 32);
    return (wanted_px + step - 1) / step * step;
}

/// Its picture is upside down, which keeps it right-handed. Its texels keep their places among the view's
/// pixels as the box moves, so that nothing crawls.
View mirrored_view(const View& view, const PixelBox& box, double level_m, int texel_px) {
    const int step_px = texel_px << (mirror_mip_levels - 1);
    // Ripples reach for land beyond the box, mostly higher up it.
    const glm::ivec2 least_px = box.least_px / step_px * step_px - glm::ivec2(step_px / 2, 0);
    const glm::ivec2 wanted = (box.most_px - least_px + glm::ivec2(step_px / 2, step_px)) / texel_px;
    const glm::ivec2 texels(mirror_size_px(wanted.x), mirror_size_px(wanted.y));
    const glm::dvec2 middle_px = glm::dvec2(least_px) + glm::dvec2(texels * texel_px) / 2.0;
    const glm::dvec2 offset_px = middle_px - glm::dvec2(view.width_px, view.height_px) / 2.0 + view.offset_px;
    const glm::dmat3 flip({1, 0, 0}, {0, -1, 0}, {0, 0, 1});
    return {.eye_m = {view.eye_m.x, 2 * level_m - view.eye_m.y, view.eye_m.z},
            .tangent_from_camera = flip * view.tangent_from_camera * flip,
            .width_px = texels.x,
            .height_px = texels.y,
            .pixel_angle_rad = view.pixel_angle_rad * texel_px,
            .offset_px = glm::dvec2(offset_px.x, -offset_px.y) / (1.0 * texel_px),
            .purpose = ViewPurpose::reflection};
}

} // namespace

std::optional<MirrorView> mirror_view(const View& view, const PixelBox& box, double level_m, double strength,
                                      Quality quality) {
    const double height_m = view.eye_m.y - level_m;
    strength *= glm::smoothstep(highest_mirror_eye_m, 0.7 * highest_mirror_eye_m, height_m);
    if (strength <= 0 || view.purpose != ViewPurpose::picture) {
        return std::nullopt;
    }
    const int texel_px = by_quality(quality, 4, 2, 1);
    // A little of the bed stays, or the sky would show between the shore and its image.
    const double lowest_m = level_m - 0.5 - 0.002 * height_m;
    return MirrorView{mirrored_view(view, box, level_m, texel_px), lowest_m, height_m, strength};
}

LandMirror::Picture::Picture(const glm::ivec2& size_px)
    : targets(size_px, false),
      with_mipmaps({.width = size_px.x, .height = size_px.y, .mip_levels = mirror_mip_levels}) {}

LandMirrorUniforms LandMirror::filter(const MirrorView& mirror) {
    Picture& picture = pictures_.at(mirror.view.size_px());
    picture.with_mipmaps.copy_from(picture.targets.color);
    picture.with_mipmaps.make_mipmaps();
    const glm::dmat4 texture_from_clip({0.5, 0, 0, 0}, {0, -0.5, 0, 0}, {0, 0, 0, 0}, {0.5, 0.5, 1, 1});
    return {.land_mirror = picture.with_mipmaps,
            .land_mirror_depth_m = picture.targets.land_depth_m,
            .land_mirror_from_tangent = glm::translate(texture_from_clip * mirror.view.clip_from_tangent(),
                                                       {0, 2 * mirror.height_m, 0}),
            .land_mirror_texel_rad = mirror.view.pixel_angle_rad,
            .land_mirror_strength = mirror.strength};
}

} // namespace flyover
