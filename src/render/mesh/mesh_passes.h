#pragma once

#include "render/common/by_size.h"
#include "render/mesh/course_marks.h"
#include "render/mesh/layer.h"
#include "render/mesh/live_reflection.h"
#include "render/mesh/mesh_shadows.h"

#include <set>

namespace flyover {

/// The aircraft, objects, checkpoints and the route.
class MeshPasses {
public:
    explicit MeshPasses(const RenderContext& context);

    /// Once for each time. It draws nothing, so that a time which only probes see costs next to nothing.
    void prepare(const FrameState& state, const KeyLight& key);
    /// Draws this time's shadow maps, if the view is the first to need them.
    void draw_shadows(const View& view);
    /// The cube maps that the view is the first of this time to need. The caller draws their faces.
    std::vector<LiveReflection*> reflections_due(const View& view);
    /// How meshes shade the land and water.
    std::optional<MeshShade> shade(const View& view) const;
    /// Nothing beyond this distance can hide a mesh or a ring.
    double farthest_m(const View& view) const;
    /// The route and the rings.
    void draw_marks(const LitView& lit, const Targets& targets);
    /// After those, and over everything else.
    void draw(const LitView& lit, const Targets& targets);
    /// After `draw`: gives `Layers::mesh_index`, or null, and adds the meshes to the depth.
    const gl::Texture* draw_indices(const LitView& lit, const Targets& targets);

private:
    struct IndexTarget {
        IndexTarget(const glm::ivec2& size_px, const Targets& targets);
        gl::Texture index;
        gl::Framebuffer alone;
        gl::Framebuffer with_depth;
    };
    struct PlacedBatch;

    std::vector<int> instances_in(const View& view) const;
    /// The farthest first.
    std::vector<PlacedBatch> place_batches(const View& view, const std::vector<int>& instances) const;
    void draw_in_layer(const View& view, const gl::Uniforms& uniforms,
                       const std::vector<PlacedBatch>& batches, const glm::dmat4& layer_from_tangent) const;
    void shade_batch(const View& view, const gl::Uniforms& uniforms, const PlacedBatch& placed) const;
    void draw_aovs(const LitView& lit, const std::vector<PlacedBatch>& batches, const Targets& targets) const;

    const RenderContext& context_;
    TextureStore textures_;
    std::vector<DrawnInstance> instances_;
    CourseMarks marks_;
    Strokes strokes_;
    MeshLayer layer_;
    BySize<IndexTarget> index_targets_;
    std::optional<MeshShadows> shadows_;
    std::map<int, LiveReflection> reflections_;

    FrameState state_;
    KeyLight key_;
    bool shadows_drawn_ = false;
    std::set<int> reflections_drawn_;
};

} // namespace flyover
