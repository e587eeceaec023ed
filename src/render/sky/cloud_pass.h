#pragma once

#include "render/studio.h"
#include "render/targets.h"
#include "render/view.h"
#include "world/sky/cloud_field.h"

namespace flyover {

/// Marches the clouds at a low resolution and blends them over a view.
class CloudPass {
public:
    CloudPass(Studio& studio, const CloudShade& layer);

    /// Sets what shaders/sky/cloud_field.glsl reads, for the clouds and for their shadows.
    void publish(double time_s, const View& view);
    void draw(const View& view, const Targets& targets);

private:
    struct Buffers {
        Buffers(int width_px, int height_px);
        gl::Texture color;
        gl::Texture span_m;
        gl::Framebuffer target;
    };

    Studio& studio_;
    CloudField field_;
    gl::Texture weather_;
    gl::Texture billows_;
gl::Texture fronts_;
    std::map<std::pair<int, int>, Buffers> buffers_by_size_;
};

} // namespace flyover
