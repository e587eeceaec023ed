#pragma once

#include "gl/framebuffer.h"
#include "image/image.h"
#include "shaders/common/uniforms.h"

namespace flyover {

/// What the passes of one view draw into.
struct Targets {
    Targets(const glm::ivec2& size_px, bool with_aovs);

    DepthUniforms depths() const { return {.scene_depth = depth, .land_depth_m = land_depth_m}; }

    /// RGB in cd/m², and in alpha the cover of all but sky.
    gl::Texture color;
    /// Reversed: `View::near_m` over the distance along the axis, and 0 for sky.
    gl::Texture depth;
    /// The land's own distance along the axis, in metres, and 0 where there is none. Unlike `depth`, it may
    /// be read by a pass that writes depth.
    gl::Texture land_depth_m;
    /// The normal in the planet frame with the id, and the terrain's level with the class. Only when asked
    /// for.
    gl::Texture normal_and_id;
    gl::Texture level_and_class;

    /// For opaque surfaces, which end in `write_surface` of `common/surface.glsl`.
    gl::Framebuffer surfaces;
    /// The same, with `land_depth_m` as a fourth output.
    gl::Framebuffer surfaces_and_land_depth;
    /// Colour alone, tested against depth.
    gl::Framebuffer color_and_depth;
    /// Colour alone, for passes that read `depth`.
    gl::Framebuffer color_only;
};

/// Room for `Targets::color`, for a pass that reads other pixels than the one it writes.
struct PictureCopy {
    explicit PictureCopy(const glm::ivec2& size_px) : color({.width = size_px.x, .height = size_px.y}) {}
    gl::Texture color;
};

/// One texture that a pass draws into.
struct ColorTarget {
    explicit ColorTarget(const glm::ivec2& size_px, GLenum format = GL_RGBA32F);
    gl::Texture texture;
    gl::Framebuffer framebuffer;
};

/// The same with a depth buffer of its own. Its texels are read one by one.
struct DepthTestedTarget {
    explicit DepthTestedTarget(const glm::ivec2& size_px);
    gl::Texture texture;
    gl::Texture depth;
    gl::Framebuffer framebuffer;
};

/// `channels` is such as GL_RG.
Image download_image(const gl::Texture& texture, GLenum channels, int channel_count);

} // namespace flyover
