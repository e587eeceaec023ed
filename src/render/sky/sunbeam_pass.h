#pragma once

#include "render/common/by_size.h"
#include "render/common/lit_view.h"
#include "render/common/render_context.h"
#include "render/common/targets.h"

namespace flyover {

/// Finds how the shadows of clouds and mountains fall through the air of a view, for `sky/sunbeams.glsl`.
class SunbeamPass {
public:
    explicit SunbeamPass(const RenderContext& context) : context_(context) {}

    SunbeamUniforms draw(const LitView& lit);

private:
    const RenderContext& context_;
    BySize<ColorTarget> gains_;
};

} // namespace flyover
