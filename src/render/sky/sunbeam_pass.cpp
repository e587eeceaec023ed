#include "render/sky/sunbeam_pass.h"

#include "world/sky/almanac.h"
#include "world/world.h"

namespace flyover {
namespace {

/// Mountains shade little air under a higher sun. shaders/sky/sunbeams.frag fades their shadows out by then.
constexpr double low_sun_sine = 0.42;

bool has_low_sun(const World& world) {
    constexpr int looks = 48;
    const Almanac almanac(world.scene(), world.ground().origin());
    for (int look = 0; look <= looks; ++look) {
        if (almanac.at(world.duration_s() * look / looks).sun.direction.y < low_sun_sine) {
            return true;
        }
    }
    return false;
}

} // namespace

bool SunbeamPass::suits(const Studio& studio) {
    const Scene& scene = studio.world.scene();
    return scene.sky.model == SkyModel::physical &&
           (scene.sky.cloud_cover > 0 || (scene.land.terrain && has_low_sun(studio.world)));
}

SunbeamPass::Buffer::Buffer(const glm::ivec2& size_px)
    : gains({.width = size_px.x, .height = size_px.y}), target({&gains}) {}

SunbeamPass::SunbeamPass(Studio& studio) : studio_(studio) {
    studio.defines["SKY_SUNBEAMS"] = "";
}

void SunbeamPass::draw(const View& view) {
    const PassTimer timer("sky sunbeams");
    const Quality quality = view.purpose == ViewPurpose::picture ? studio_.quality : Quality::draft;
    const double rows = quality == Quality::high ? 180 : quality == Quality::draft ? 24 : 54;
    const glm::dvec2 view_px(view.width_px, view.height_px);
    const glm::ivec2 size_px(glm::ceil(view_px * std::min(rows / std::min(view_px.x, view_px.y), 1.0)));
    const Buffer& buffer = buffers_by_size_.try_emplace({size_px.x, size_px.y}, size_px).first->second;
    studio_.uniforms.set("sunbeam_size_px", glm::vec2(size_px));
    studio_.draw_fullscreen("sky/sunbeams.frag", buffer.target);
    studio_.uniforms.set("sunbeam_gains", buffer.gains);
}

} // namespace flyover
