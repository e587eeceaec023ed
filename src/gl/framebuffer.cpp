#include "gl/framebuffer.h"

#include "core/error.h"

#include <array>

namespace flyover::gl {
namespace {

void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

} // namespace

Framebuffer::Framebuffer(const std::vector<const Texture*>& colors, const Texture* depth, int layer)
    : color_count_(static_cast<int>(colors.size())) {
    const Texture& first = colors.empty() ? *depth : *colors.front();
    width_ = first.width();
    height_ = first.height();
    glCreateFramebuffers(1, &name_);
    std::vector<GLenum> attachments;
    for (const Texture* color : colors) {
        attachments.push_back(color != nullptr ? GL_COLOR_ATTACHMENT0 + attachments.size() : GL_NONE);
        if (color == nullptr) {
            continue;
        }
        if (layer < 0) {
            glNamedFramebufferTexture(name_, attachments.back(), color->name(), 0);
        } else {
            glNamedFramebufferTextureLayer(name_, attachments.back(), color->name(), 0, layer);
        }
    }
    glNamedFramebufferDrawBuffers(name_, color_count_, attachments.data());
    if (depth != nullptr) {
        glNamedFramebufferTexture(name_, GL_DEPTH_ATTACHMENT, depth->name(), 0);
    }
    if (glCheckNamedFramebufferStatus(name_, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw MachineError("the device cannot draw into a {}x{} target; try a smaller size", width_, height_);
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, name_);
    glViewport(0, 0, width_, height_);
}

void Framebuffer::clear(int first_color) const {
    const std::array<float, 4> zero{};
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (int index = first_color; index < color_count_; ++index) {
        glClearNamedFramebufferfv(name_, GL_COLOR, index, zero.data());
    }
    glDepthMask(GL_TRUE);
    glClearNamedFramebufferfv(name_, GL_DEPTH, 0, zero.data());
}

void DrawState::apply() const {
    set_enabled(GL_DEPTH_TEST, depth_test != GL_ALWAYS || write_depth);
    glDepthFunc(depth_test);
    glDepthMask(write_depth ? GL_TRUE : GL_FALSE);
    glColorMaski(0, write_color, write_color, write_color, write_color);
    set_enabled(GL_CULL_FACE, cull_back_faces);
    set_enabled(GL_BLEND, blend != Blend::replace);
    const GLenum kept = blend == Blend::add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
    const bool keeps_alpha = blend == Blend::over_keeping_alpha;
    glBlendFuncSeparate(GL_ONE, kept, keeps_alpha ? GL_ZERO : GL_ONE, keeps_alpha ? GL_ONE : kept);
}

} // namespace flyover::gl
