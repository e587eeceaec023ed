#include "gl/texture.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace flyover::gl {

Texture::Texture(const TextureLayout& layout) : layout_(layout) {
    glCreateTextures(layout.target, 1, &name_);
    const int whole_chain = static_cast<int>(std::bit_width<unsigned>(std::max(layout.width, layout.height)));
    const int levels = layout.mip_levels == 0 ? whole_chain : layout.mip_levels;
    layout_.mip_levels = levels;
    if (layout.target == GL_TEXTURE_2D || layout.target == GL_TEXTURE_CUBE_MAP) {
        layout_.depth = layout.target == GL_TEXTURE_CUBE_MAP ? 6 : 1;
        glTextureStorage2D(name_, levels, layout.format, layout.width, layout.height);
    } else {
        glTextureStorage3D(name_, levels, layout.format, layout.width, layout.height, layout.depth);
    }
    const GLenum mipmapped = layout.filter == GL_LINEAR ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    glTextureParameteri(name_, GL_TEXTURE_MIN_FILTER, levels > 1 ? mipmapped : layout.filter);
    glTextureParameteri(name_, GL_TEXTURE_MAG_FILTER, layout.filter);
    glTextureParameteri(name_, GL_TEXTURE_WRAP_R, layout.wrap);
    set_wrap(layout.wrap, layout.wrap);
}

void Texture::upload(GLenum channels, GLenum type, const void* samples, int mip_level) {
    const int depth = layout_.target == GL_TEXTURE_3D ? layout_.depth >> mip_level : layout_.depth;
    const glm::ivec3 size(std::max(layout_.width >> mip_level, 1), std::max(layout_.height >> mip_level, 1),
                          std::max(depth, 1));
    upload_box({0, 0, 0}, size, channels, type, samples, mip_level);
}

void Texture::upload_box(glm::ivec3 corner, glm::ivec3 size, GLenum channels, GLenum type,
                         const void* samples, int mip_level) {
    if (layout_.target == GL_TEXTURE_2D) {
        glTextureSubImage2D(name_, mip_level, corner.x, corner.y, size.x, size.y, channels, type, samples);
    } else {
        glTextureSubImage3D(name_, mip_level, corner.x, corner.y, corner.z, size.x, size.y, size.z, channels,
                            type, samples);
    }
}

void Texture::download(GLenum channels, std::span<float> samples) const {
    glGetTextureImage(name_, 0, channels, GL_FLOAT, static_cast<GLsizei>(samples.size_bytes()),
                      samples.data());
}

void Texture::make_mipmaps() {
    glGenerateTextureMipmap(name_);
}

void Texture::set_wrap(GLenum wrap_x, GLenum wrap_y) {
    glTextureParameteri(name_, GL_TEXTURE_WRAP_S, wrap_x);
    glTextureParameteri(name_, GL_TEXTURE_WRAP_T, wrap_y);
}

void Texture::copy_from(const Texture& source, int layer, int mip_level) const {
    glCopyImageSubData(source.name(), GL_TEXTURE_2D, 0, 0, 0, 0, name_, layout_.target, mip_level, 0, 0,
                       layer, source.width(), source.height(), 1);
}

void Texture::enlarge(const TextureLayout& larger) {
    const Texture smaller = std::exchange(*this, Texture(larger));
    for (int level = 0; smaller && level < layout_.mip_levels; ++level) {
        const glm::ivec2 size = glm::max(size_px() >> level, 1);
        glCopyImageSubData(smaller.name_, GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, name_, GL_TEXTURE_2D_ARRAY,
                           level, 0, 0, 0, size.x, size.y, smaller.layout_.depth);
    }
}

} // namespace flyover::gl
