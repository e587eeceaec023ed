#include "render/common/targets.h"

namespace flyover {
namespace {

gl::Texture make_target(GLenum format, const glm::ivec2& size_px) {
    return gl::Texture({.format = format, .width = size_px.x, .height = size_px.y, .filter = GL_NEAREST});
}

} // namespace

Targets::Targets(const glm::ivec2& size_px, bool with_aovs)
    : color({.width = size_px.x, .height = size_px.y}), depth(make_target(GL_DEPTH_COMPONENT32F, size_px)),
      land_depth_m(make_target(GL_R32F, size_px)), color_and_depth({&color}, &depth), color_only({&color}) {
    std::vector<const gl::Texture*> outputs{&color};
    if (with_aovs) {
        normal_and_id = make_target(GL_RGBA32F, size_px);
        level_and_class = make_target(GL_RG32F, size_px);
        outputs.insert(outputs.end(), {&normal_and_id, &level_and_class});
    }
    surfaces = gl::Framebuffer(outputs, &depth);
    outputs.resize(3);
    outputs.push_back(&land_depth_m);
    surfaces_and_land_depth = gl::Framebuffer(outputs, &depth);
}

ColorTarget::ColorTarget(const glm::ivec2& size_px, GLenum format)
    : texture({.format = format, .width = size_px.x, .height = size_px.y}), framebuffer({&texture}) {}

DepthTestedTarget::DepthTestedTarget(const glm::ivec2& size_px)
    : texture(make_target(GL_RGBA32F, size_px)), depth(make_target(GL_DEPTH_COMPONENT32F, size_px)),
      framebuffer({&texture}, &depth) {}

Image download_image(const gl::Texture& texture, GLenum channels, int channel_count) {
    Image image(texture.width(), texture.height(), channel_count);
    texture.download(channels, image.samples);
    return image;
}

} // namespace flyover
