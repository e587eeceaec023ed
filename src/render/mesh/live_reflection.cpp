#include "render/mesh/live_reflection.h"

#include "shaders/mesh/uniforms.h"
#include "world/space/sphere.h"

namespace flyover {
namespace {

int reflection_side_px(Quality quality) {
    return by_quality(quality, 128, 256, 512);
}

glm::dmat3 planet_from_face(int face) {
    constexpr std::array<glm::dvec3, 6> forwards{
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}}};
    const glm::dvec3 forward = forwards[face];
    const glm::dvec3 up = forward.y == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, forward.y);
    return {glm::cross(forward, up), up, -forward};
}

} // namespace

LiveReflection::LiveReflection(const RenderContext& context, int instance)
    : context_(context), instance_(instance), cube_({.width = reflection_side_px(context.quality),
                                                     .height = reflection_side_px(context.quality),
                                                     .target = GL_TEXTURE_CUBE_MAP,
                                                     .mip_levels = 0}) {
    for (int face = 0; face < face_count; ++face) {
        faces_.emplace_back(std::vector<const gl::Texture*>{&cube_}, nullptr, face);
    }
}

View LiveReflection::face_view(int face) const {
    return {.eye_m = eye_m_,
            .tangent_from_camera = glm::transpose(planet_from_tangent(xz(eye_m_))) * planet_from_face(face),
            .width_px = cube_.width(),
            .height_px = cube_.width(),
            .pixel_angle_rad = 2.0 / cube_.width(),
            .purpose = ViewPurpose::reflection,
            .left_out_instance = instance_};
}

void LiveReflection::keep_face(int face, const Targets& drawn, const SkyLight& sky) {
    context_.draw_fullscreen("mesh/reflection_face.frag", faces_[face],
                             {face_view(face).uniforms(), sky, CubeFaceUniforms{drawn.color}});
    if (face + 1 == face_count) {
        cube_.make_mipmaps();
    }
}

} // namespace flyover
