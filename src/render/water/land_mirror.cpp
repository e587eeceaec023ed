#include "render/water/land_mirror.h"

#include "world/world.h"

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

LandMirror::Picture::Picture(int width_px, int height_px)
    : targets(width_px, height_px, false),
      with_mipmaps({.width = width_px, .height = height_px, .mip_levels = mirror_mip_levels}) {}

bool LandMirror::draw(const View& view, const PixelBox& box, double level_m, double strength) {
    const double height_m = view.eye_m.y - level_m;
    strength *= glm::smoothstep(highest_mirror_eye_m, 0.7 * highest_mirror_eye_m, height_m);
    if (strength <= 0 || view.purpose != ViewPurpose::picture || !studio_.world.ground().has_land()) {
        return false;
    }
    const PassTimer timer("land mirror");
    const View mirrored = mirrored_view(view, box, level_m,
                                        studio_.quality == Quality::draft      ? 4
                                        : studio_.quality == Quality::standard ? 2
                                                                               : 1);
    Picture& picture =
        pictures_by_size_
            .try_emplace({mirrored.width_px, mirrored.height_px}, mirrored.width_px, mirrored.height_px)
            .first->second;
    // A little of the bed stays, or the sky would show between the shore and its image.
    draw_land_(view, mirrored, picture.targets, level_m - 0.5 - 0.002 * height_m);
    picture.with_mipmaps.copy_from(picture.targets.color);
    picture.with_mipmaps.make_mipmaps();

    const glm::dmat4 texture_from_clip({0.5, 0, 0, 0}, {0, -0.5, 0, 0}, {0, 0, 0, 0}, {0.5, 0.5, 1, 1});
    gl::Uniforms& uniforms = studio_.uniforms;
    uniforms.set("land_mirror", picture.with_mipmaps);
    uniforms.set("land_mirror_depth_m", picture.targets.land_depth_m);
    uniforms.set("land_mirror_from_tangent",
                 glm::translate(texture_from_clip * mirrored.clip_from_tangent(), {0, 2 * height_m, 0}));
    uniforms.set("land_mirror_texel_rad", mirrored.pixel_angle_rad);
    uniforms.set("land_mirror_strength", strength);
    return true;
}

} // namespace flyover
