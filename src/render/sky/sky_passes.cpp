#include "render/sky/sky_passes.h"

#include "world/sphere.h"

namespace flyover {

void SkyPasses::prepare(const FrameState&) {
    key_light_.direction = glm::normalize(glm::dvec3(0.8, 0.4, 0.3));
}

void SkyPasses::prepare_view(const View& view) {
    studio_.uniforms.set("key_direction", key_light_.direction * planet_from_tangent(xz(view.eye_m)));
    studio_.uniforms.set("key_angular_radius_rad", key_light_.angular_radius_rad);
}

void SkyPasses::draw_background(const View&, const Targets& targets) {
    const PassTimer timer("sky background");
    studio_.draw_fullscreen("sky/background.frag", targets.color_and_depth, {.depth_test = GL_EQUAL});
}

void SkyPasses::draw_clouds(const View&, const Targets&) {}

} // namespace flyover
