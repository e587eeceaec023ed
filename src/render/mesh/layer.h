#pragma once

#include "render/common/targets.h"
#include "render/common/view.h"
#include "render/mesh/drawn_instance.h"

#include <list>

namespace flyover {

/// A part of the picture that holds some instances and that no other patch overlaps.
struct Patch {
    PixelBox box;
    /// Each pixel has this squared, plus one, samples.
    int density = 1;
    std::vector<int> instances;
};

/// The patches that hold these instances. The smaller they look, the more densely they are sampled.
std::vector<Patch> find_patches(const std::vector<DrawnInstance>& instances, const std::vector<int>& shown,
                                const View& view, Quality quality, double time_s);

/// For a target of this size.
LatticeUniforms sample_lattice(const glm::dmat3& fragment_from_pixel, const glm::dvec2& target_size);

struct LayerSheet {
    /// Its counterpart of `View::clip_from_tangent`.
    glm::dmat4 layer_from_tangent;
    LatticeUniforms lattice;
    PatchUniforms place;
};

/// Where meshes are drawn: a supersampled target that holds one patch, so the rest of the picture pays
/// nothing. It is turned, so that one pixel right is (density, -1) texels and one pixel down (1, density).
/// Every sample of a pixel then has its own row and column, and a wire far thinner than a pixel covers its
/// share. Multisampling would do the same, but under it llvmpipe shades hidden triangles too.
class MeshLayer {
public:
    explicit MeshLayer(const RenderContext& context);

    /// Makes an empty layer the target.
    LayerSheet begin(const View& view, const Patch& patch);
    void blend_into(const gl::Uniforms& uniforms, const Targets& targets, const Patch& patch);

private:
    const RenderContext& context_;
    /// The last used first. Kept because fresh memory is slow.
    std::list<DepthTestedTarget> sheets_;
    gl::Geometry quad_;
};

} // namespace flyover
