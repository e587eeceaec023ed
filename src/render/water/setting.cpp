#include "render/water/setting.h"

#include "render/common/targets.h"

#include <algorithm>

namespace flyover {
namespace {

int setting_cell_px(const View& view, Quality quality) {
    const double cell_rad = quality == Quality::high ? 0.0025 : 0.005;
    return std::clamp(static_cast<int>(cell_rad / view.pixel_angle_rad), 1, quality == Quality::high ? 3 : 5);
}

} // namespace

WaterSetting::Target::Target(const glm::ivec2& cells) {
    std::vector<const gl::Texture*> outputs;
    for (gl::Texture& texture : textures) {
        texture = gl::Texture({.width = cells.x, .height = cells.y});
        outputs.push_back(&texture);
    }
    framebuffer = gl::Framebuffer(outputs);
}

PixelBox WaterSetting::cells_under(const PixelBox& box) const {
    return PixelBox{box.least_px / cell_px_, (box.most_px - 1) / cell_px_ + 1}.grown(
        1, drawn_->textures[0].size_px());
}

SettingUniforms WaterSetting::draw(const View& view, const PixelBox& box, const gl::Uniforms& surface,
                                   const gl::Defines& variant) {
    const PassTimer timer("water setting");
    cell_px_ = view.purpose == ViewPurpose::probe ? 1 : setting_cell_px(view, context_.quality);
    const glm::ivec2 cells = (view.size_px() - 1) / cell_px_ + 1;
    drawn_ = &targets_.at(cells);
    bed_ = {};
    const SettingUniforms setting{.setting_cell_px = cell_px_,
                                  .setting_uv_per_px = 1.0 / glm::dvec2(cells * cell_px_),
                                  .setting_key_and_gust = drawn_->textures[0],
                                  .setting_daylight_and_slick = drawn_->textures[1],
                                  .setting_inscatter = drawn_->textures[2],
                                  .setting_bed = drawn_->textures[3]};
    context_.draw_boxes("water/setting.frag", drawn_->framebuffer, {cells_under(box)}, {surface, setting}, {},
                        variant);
    return setting;
}

bool WaterSetting::is_shallow(const PixelBox& block) {
    if (!context_.features.land || !context_.device.reads_back_cheaply) {
        return context_.features.land;
    }
    if (bed_.empty()) {
        bed_ = download_image(drawn_->textures[3], GL_RGBA, 4);
    }
    const PixelBox cells = cells_under(block);
    for (int row = cells.least_px.y; row < cells.most_px.y; ++row) {
        for (int column = cells.least_px.x; column < cells.most_px.x; ++column) {
            if (*bed_.at(column, row) < deep_water_m) {
                return true;
            }
        }
    }
    return false;
}

} // namespace flyover
