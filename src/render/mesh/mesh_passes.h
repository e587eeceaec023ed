#pragma once

#include "render/sky/sky_passes.h"

#include <functional>

namespace flyover {

/// The aircraft, objects, checkpoints and the route.
class MeshPasses {
public:
    /// Draws the whole scene for a view, meshes included. The result lasts until the next view of its size.
    using DrawView = std::function<const Targets&(const View&)>;

    explicit MeshPasses(Studio&) {}

    /// Once for each time, after every other pass is prepared, so that it may draw views of its own.
    void prepare(const FrameState&, const KeyLight&, const DrawView&) {}
    /// Before anything else of a view is set.
    void before_view(const View&) {}
    /// Sets what `mesh/shadow.glsl` reads.
    void prepare_view(const View&) {}
    /// Draws over everything else.
    void draw(const View&, const Targets&) {}
};

} // namespace flyover
