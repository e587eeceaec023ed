#include "render/sky/reflection_map.h"

#include <numbers>

namespace flyover {

ReflectionMap::ReflectionMap(const RenderContext& context, int width_px) : context_(context) {
    constexpr int roughest_width_px = 8;
    for (int width = width_px; width >= roughest_width_px; width /= 2) {
        levels_.emplace_back(glm::ivec2(width, width / 2)).texture.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
    }
    chain_ = gl::Texture(
        {.width = width_px, .height = width_px / 2, .mip_levels = static_cast<int>(levels_.size())});
    chain_.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
}

void ReflectionMap::draw(const gl::Uniforms& sky, const std::vector<CloudVolume>& clouds, double height_m) {
    const PassTimer timer("sky reflection map");
    is_drawn_ = true;
    const gl::Texture* sharper = nullptr;
    for (const ColorTarget& level : levels_) {
        const ReflectionLevelUniforms own{.reflection_size_px = level.texture.size_px(),
                                          .reflection_height_m = height_m,
                                          .reflection_sharper = sharper};
        if (sharper == nullptr) {
            context_.draw_fullscreen("sky/reflection.frag", level.framebuffer, {sky, own});
            for (const CloudVolume& volume : clouds) {
                context_.draw_fullscreen("sky/reflection_clouds.frag", level.framebuffer,
                                         {sky, own, volume.uniforms},
                                         {.blend = gl::Blend::over_keeping_alpha}, volume.variant);
            }
        } else {
            context_.draw_fullscreen("sky/reflection_blur.frag", level.framebuffer, {sky, own});
        }
        sharper = &level.texture;
    }
    for (int index = 0; index < std::ssize(levels_); ++index) {
        chain_.copy_from(levels_[index].texture, 0, index);
    }
}

SkyReflectionUniforms ReflectionMap::uniforms() const {
    return {.reflection_map = chain_, .reflection_texel_rad = 2 * std::numbers::pi / chain_.width()};
}

} // namespace flyover
