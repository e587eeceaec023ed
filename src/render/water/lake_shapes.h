#pragma once

#include "render/common/view.h"
#include "shaders/water/uniforms.h"
#include "world/features/lake.h"

#include <map>
#include <memory>

namespace flyover {

class Ground;

/// Tells `water/surface.glsl` how far a lake reaches.
class LakeShapes {
public:
    /// The ground must outlive this.
    explicit LakeShapes(const Ground& ground) : ground_(ground) {}

    /// The lakes near enough to show from an eye, lowest first. It forgets all others.
    std::vector<std::shared_ptr<const Lake>> lakes_around(const glm::dvec3& eye_m);
    LakeUniforms uniforms(const std::shared_ptr<const Lake>& lake, const View& view);

private:
    const Ground& ground_;
    std::map<std::shared_ptr<const Lake>, gl::Texture> reaches_;
};

} // namespace flyover
