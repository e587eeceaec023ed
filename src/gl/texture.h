#pragma once

#include "gl/handle.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <span>

namespace flyover::gl {

struct TextureLayout {
    /// Such as GL_RGBA32F.
    GLenum format = GL_RGBA32F;
    int width = 1;
    int height = 1;
    /// Slices of a 3D texture, or layers of an array.
    int depth = 1;
    GLenum target = GL_TEXTURE_2D;
    /// 0 makes the whole chain.
    int mip_levels = 1;
    GLenum filter = GL_LINEAR;
    GLenum wrap = GL_CLAMP_TO_EDGE;
};

class Texture : public Handle<Texture> {
public:
    Texture() = default;
    explicit Texture(const TextureLayout& layout);

    int width() const { return layout_.width; }
    int height() const { return layout_.height; }
    glm::ivec2 size_px() const { return {layout_.width, layout_.height}; }

    /// Fills one whole mip level; a cube's six faces follow each other. `channels` is such as GL_RGB.
    void upload(GLenum channels, GLenum type, const void* samples, int mip_level = 0);
    void upload_box(glm::ivec3 corner, glm::ivec3 size, GLenum channels, GLenum type, const void* samples,
                    int mip_level = 0);
    /// Reads mip level 0.
    void download(GLenum channels, std::span<float> samples) const;
    void make_mipmaps();
    /// For a texture whose axes wrap differently, such as a panorama.
    void set_wrap(GLenum wrap_x, GLenum wrap_y);
    /// Copies all of a 2D texture of the same format into the corner of one layer and level.
    void copy_from(const Texture& source, int layer = 0, int mip_level = 0) const;
    /// Becomes an array with more layers, keeping the contents of any that it has.
    void enlarge(const TextureLayout& larger);

    static void destroy(GLuint name) { glDeleteTextures(1, &name); }

private:
    TextureLayout layout_;
};

} // namespace flyover::gl
