#include "render/sky/sunbeam_pass.h"

namespace flyover {

SunbeamUniforms SunbeamPass::draw(const LitView& lit) {
    const PassTimer timer("sky sunbeams");
    const Quality quality = lit.view.purpose == ViewPurpose::picture ? context_.quality : Quality::draft;
    const double rows = by_quality(quality, 24, 54, 180);
    const glm::dvec2 view_px(lit.view.size_px());
    const glm::ivec2 size_px(glm::ceil(view_px * std::min(rows / std::min(view_px.x, view_px.y), 1.0)));
    const ColorTarget& gains = gains_.at(size_px);
    context_.draw_fullscreen("sky/sunbeams.frag", gains.framebuffer,
                             {lit, SunbeamMarchUniforms{.sunbeam_size_px = size_px}});
    return {.sunbeam_gains = gains.texture};
}

} // namespace flyover
