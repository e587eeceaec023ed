#pragma once

#include "render/mesh/drawn_actor.h"
#include "render/targets.h"
#include "render/view.h"

#include <list>

namespace flyover {

/// A part of the picture that holds some actors and that no other patch overlaps.
struct Patch {
    glm::ivec2 corner_px{0};
    glm::ivec2 size_px{0};
    /// How many times it is shaded along each side of a pixel.
    int density = 1;
    std::vector<int> actors;
};

/// The patches that hold these actors. The smaller they look, the more densely they are sampled.
std::vector<Patch> find_patches(const std::vector<DrawnActor>& actors, const std::vector<int>& shown,
                                const View& view, Quality quality, double time_s);

/// Where meshes are drawn: a multisampled and supersampled target the size of one patch. A wire far thinner
/// than a pixel still covers its share of samples, and the rest of the picture pays nothing.
class MeshLayer {
public:
    explicit MeshLayer(Studio& studio);

    /// Makes an empty layer the target, and returns its counterpart of `View::clip_from_tangent`.
    glm::dmat4 begin(const View& view, const Patch& patch);
    void blend_into(const Targets& targets, const Patch& patch);

private:
    struct Sheet {
        gl::Texture color;
        gl::Texture depth;
        gl::Framebuffer target;
    };

    Studio& studio_;
    /// The last used first. Kept because fresh memory is slow.
    std::list<Sheet> sheets_;
    gl::Geometry quad_;
};

} // namespace flyover
