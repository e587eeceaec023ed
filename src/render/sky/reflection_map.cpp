#include "render/sky/reflection_map.h"

#include <numbers>

namespace flyover {

ReflectionMap::ReflectionMap(Studio& studio, int width_px) : studio_(studio) {
    constexpr int roughest_width_px = 8;
    for (int width = width_px; width >= roughest_width_px; width /= 2) {
        gl::Texture texture({.width = width, .height = width / 2});
        texture.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
        gl::Framebuffer target({&texture});
        levels_.push_back({std::move(texture), std::move(target)});
    }
    chain_ = gl::Texture(
        {.width = width_px, .height = width_px / 2, .mip_levels = static_cast<int>(levels_.size())});
    chain_.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
}

void ReflectionMap::draw(double height_m) {
    const PassTimer timer("sky reflection map");
    studio_.uniforms.set("reflection_height_m", height_m);
    for (std::size_t index = 0; index < levels_.size(); ++index) {
        const Level& level = levels_[index];
        studio_.uniforms.set("reflection_size_px", glm::vec2(level.texture.width(), level.texture.height()));
        studio_.draw_fullscreen(index == 0 ? "sky/reflection.frag" : "sky/reflection_blur.frag",
                                level.target);
        if (index == 0 && studio_.defines.contains("SKY_CLOUDS")) {
            studio_.draw_fullscreen("sky/reflection_clouds.frag", level.target,
                                    {.blend = gl::Blend::over_keeping_alpha});
        }
        studio_.uniforms.set("reflection_sharper", level.texture);
    }
    for (int index = 0; index < std::ssize(levels_); ++index) {
        const gl::Texture& texture = levels_[index].texture;
        glCopyImageSubData(texture.name(), GL_TEXTURE_2D, 0, 0, 0, 0, chain_.name(), GL_TEXTURE_2D, index, 0,
                           0, 0, texture.width(), texture.height(), 1);
    }
}

void ReflectionMap::publish() const {
    studio_.uniforms.set("reflection_map", chain_);
    studio_.uniforms.set("reflection_texel_rad", 2 * std::numbers::pi / chain_.width());
}

} // namespace flyover
