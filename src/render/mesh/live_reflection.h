#pragma once

#include "render/mesh/mesh_passes.h"

namespace flyover {

/// A cube map of the scene from one place, along the axes of the planet frame with Z negated: seen from
/// inside, OpenGL's cube is left-handed.
class LiveReflection {
public:
    explicit LiveReflection(Quality quality);

    void draw(Studio& studio, const glm::dvec3& eye_m, const MeshPasses::DrawView& draw_view);
    const gl::Texture& cube() const { return cube_; }

private:
    gl::Texture cube_;
    std::vector<gl::Framebuffer> faces_;
};

} // namespace flyover
