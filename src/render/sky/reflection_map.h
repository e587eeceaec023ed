#pragma once

#include "render/common/targets.h"
#include "render/sky/cloud_layers.h"

namespace flyover {

/// The sky and its clouds in every direction, at every roughness: what `sky_reflection` reads.
class ReflectionMap {
public:
    /// `width_px` is a power of two.
    ReflectionMap(const RenderContext& context, int width_px);

    /// Draws the dome and clouds that `sky` describes, as seen from a height on the eye's vertical.
    void draw(const gl::Uniforms& sky, const std::vector<CloudVolume>& clouds, double height_m);
    bool is_drawn() const { return is_drawn_; }
    SkyReflectionUniforms uniforms() const;

private:
    const RenderContext& context_;
    /// Each is drawn apart and then copied, since a pass may not read the texture that it writes.
    std::vector<ColorTarget> levels_;
    gl::Texture chain_;
    bool is_drawn_ = false;
};

} // namespace flyover
