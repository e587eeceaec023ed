#pragma once

#include "gl/texture.h"

#include <vector>

namespace flyover::gl {

class Framebuffer : public Handle<Framebuffer> {
public:
    Framebuffer() = default;
    /// `layer` chooses a slice, array layer or cube face of the colour textures; -1 is for plain ones.
    /// A null colour, other than the first, drops that output.
    explicit Framebuffer(const std::vector<const Texture*>& colors, const Texture* depth = nullptr,
                         int layer = -1);

    /// Makes it the target of drawing, all of it.
    void bind() const;
    /// Sets the depth to 0, which is infinitely far, and the colour attachments from `first_color` on.
    void clear(int first_color = 0) const;

    static void destroy(GLuint name) { glDeleteFramebuffers(1, &name); }

private:
    int width_ = 0;
    int height_ = 0;
    int color_count_ = 0;
};

enum class Blend {
    replace,
    /// The shader's colour is already multiplied by its alpha, and alpha accumulates too.
    over,
    /// The same for colour, leaving the target's alpha as it is.
    over_keeping_alpha,
    add,
};

/// Everything that a draw sets besides its program and target, so that no pass inherits another's.
struct DrawState {
    /// Depth is reversed: GL_GREATER keeps the nearer. A full-screen triangle lies at depth 0, so GL_LESS
    /// shades what something covers and GL_EQUAL what nothing does.
    GLenum depth_test = GL_ALWAYS;
    bool write_depth = false;
    Blend blend = Blend::replace;
    bool cull_back_faces = false;
    /// False for a pass that leaves the first colour attachment alone.
    bool write_color = true;

    void apply() const;
};

} // namespace flyover::gl
