#pragma once

#include "render/common/by_size.h"
#include "render/common/targets.h"
#include "render/sky/cloud_layers.h"

namespace flyover {

/// Samples each layer of cloud at a low resolution and blends it over a view.
class CloudPass {
public:
    explicit CloudPass(const RenderContext& context) : context_(context) {}

    CloudPictureUniforms draw(const CloudLayers& layers, const LitView& lit, const Targets& targets);

private:
    /// A slice for each layer.
    struct Slices {
        Slices(const glm::ivec2& size_px, int count);
        gl::Texture color;
        gl::Texture span_m;
        std::vector<gl::Framebuffer> targets;
    };
    /// Heaps, before they are smoothed into their slice.
    struct Marched {
        explicit Marched(const glm::ivec2& size_px);
        gl::Texture color;
        gl::Texture span_m;
        gl::Framebuffer target;
        ColorTarget blurred_depth_m;
    };

    const RenderContext& context_;
    BySize<Slices> slices_;
    BySize<Marched> marched_;
};

} // namespace flyover
