#pragma once

#include "render/common/by_size.h"
#include "render/common/render_context.h"
#include "render/water/extent.h"
#include "shaders/water/uniforms.h"

#include <array>

namespace flyover {

/// What changes slowly across one body of water: light, air, wind and depth. Finding it once for a cell of
/// several pixels saves a third of the water's time, and tells which blocks need the shader for shallows.
class WaterSetting {
public:
    explicit WaterSetting(const RenderContext& context) : context_(context) {}

    /// Valid within `box`.
    SettingUniforms draw(const View& view, const PixelBox& box, const gl::Uniforms& surface,
                         const gl::Defines& variant);
    /// Whether any pixel of a block that was just drawn may show a shore or a bed.
    bool is_shallow(const PixelBox& block);

private:
    struct Target {
        explicit Target(const glm::ivec2& cells);
        std::array<gl::Texture, 4> textures;
        gl::Framebuffer framebuffer;
    };

    /// The cells that the pixels of a box are interpolated from.
    PixelBox cells_under(const PixelBox& box) const;

    const RenderContext& context_;
    BySize<Target> targets_;
    const Target* drawn_ = nullptr;
    int cell_px_ = 1;
    /// Read back when first needed.
    Image bed_;
};

} // namespace flyover
