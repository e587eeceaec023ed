#pragma once

#include "render/sky/sky_passes.h"

#include <functional>
#include <memory>

namespace flyover {

/// The aircraft, objects, checkpoints and the route.
class MeshPasses {
public:
    /// Draws the whole scene for a view, meshes included. The result lasts until the next view of its size.
    using DrawView = std::function<const Targets&(const View&)>;

    explicit MeshPasses(Studio& studio);
    ~MeshPasses();

    /// Once for each time. It draws nothing, so that a time which only probes see costs next to nothing.
    void prepare(const FrameState& state, const KeyLight& key, const DrawView& draw_view);
    /// Before anything else of a view is set, because it may draw shadow maps and views of its own.
    void before_view(const View& view);
    /// Sets what `mesh/shadow.glsl` reads.
    void prepare_view(const View& view);
    /// Draws over everything else.
    void draw(const View& view, const Targets& targets);

private:
    class Stage;
    /// Null in a scene with nothing of ours to draw.
    std::unique_ptr<Stage> stage_;
};

} // namespace flyover
