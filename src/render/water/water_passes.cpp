#include "render/water/water_passes.h"

#include "render/water/extent.h"
#include "render/water/water_look.h"
#include "render/water/wave_mesh.h"
#include "render/water/wave_textures.h"
#include "world/sphere.h"
#include "world/world.h"

namespace flyover {
namespace {

constexpr int foam_lace_samples = 256;
/// As in water/waves.glsl: texels are read at this share of a footprint's width.
constexpr double wave_sharpness = 0.6;

gl::Texture make_lace_texture() {
    gl::Texture texture({.format = GL_R8,
                         .width = foam_lace_samples,
                         .height = foam_lace_samples,
                         .mip_levels = 0,
                         .wrap = GL_REPEAT});
    texture.upload(GL_RED, GL_FLOAT, make_foam_lace(foam_lace_samples).samples.data());
    texture.make_mipmaps();
    return texture;
}

} // namespace

class WaterPasses::Painter {
public:
    explicit Painter(Studio& studio)
        : studio_(studio), scene_(studio.world.scene()), sea_(scene_), waves_(sea_),
          lace_(make_lace_texture()) {
        if (scene_.water.sea) {
            mesh_.emplace(studio, scene_.water.sea->level_m, sea_.significant_height_m);
        }
    }

    void draw(const View& view, const Targets& targets, double time_s) {
        studio_.uniforms.set("foam_lace", lace_);
        studio_.uniforms.set("land_depth_m", targets.land_depth_m);
        studio_.uniforms.set("behind_water", keep_what_is_behind(targets));
        if (mesh_) {
            draw_sea(view, targets, time_s, *scene_.water.sea, *mesh_);
        }
    }

private:
    /// Refraction reads other pixels than its own, so it needs a copy. With no land the target itself will
    /// do.
    const gl::Texture& keep_what_is_behind(const Targets& targets) {
        if (!studio_.world.ground().has_land()) {
            glTextureBarrier();
            return targets.color;
        }
        const gl::TextureLayout layout{.width = targets.color.width(), .height = targets.color.height()};
        gl::Texture& copy = behind_by_size_.try_emplace({layout.width, layout.height}, layout).first->second;
        copy.copy_from(targets.color);
        return copy;
    }

    int cascades_seen(const View& view, const WaterExtent& extent) const {
        if (view.purpose == ViewPurpose::probe) {
            return 0;
        }
        return waves_.cascades_seen(wave_sharpness * extent.nearest_m * view.pixel_angle_rad *
                                    view.footprint_px);
    }

    void draw_sea(const View& view, const Targets& targets, double time_s, const SeaSettings& settings,
                  WaveMesh& mesh) {
        const bool has_mesh = mesh.strength(view) > 0;
        const WaterExtent extent =
            sea_extent(view, settings.level_m, has_mesh ? 1.3 * sea_.significant_height_m : 0);
        if (extent.empty()) {
            return;
        }
        const int cascades = settings.model == WaterModel::spectrum ? cascades_seen(view, extent) : 0;
        {
            const StageTimer timer("waves");
            waves_.update(time_s, cascades, has_mesh);
        }
        waves_.publish(xz(view.eye_m), time_s, studio_.uniforms);
        publish_sea_look(scene_, sea_, time_s, studio_.uniforms);
        studio_.uniforms.set("water_eye_height_m", view.eye_m.y - settings.level_m);
        gl::Defines variant{{"CASCADES", std::to_string(cascades)},
                            {"PLAIN_WAVES", std::to_string(sea_.plain_waves.size())}};
        if (has_mesh) {
            variant["WAVE_MESH"] = "";
            mesh.draw(view, variant);
        }
        const PassTimer timer("sea");
        glEnable(GL_SCISSOR_TEST);
        const glm::ivec2 size_px = extent.most_px - extent.least_px;
        glScissor(extent.least_px.x, extent.least_px.y, size_px.x, size_px.y);
        studio_.draw_fullscreen("water/water.frag", targets.surfaces,
                                {.depth_test = GL_GEQUAL, .write_depth = true}, variant);
        glDisable(GL_SCISSOR_TEST);
    }

    Studio& studio_;
    const Scene& scene_;
    SeaState sea_;
    WaveTextures waves_;
    gl::Texture lace_;
    std::optional<WaveMesh> mesh_;
    std::map<std::pair<int, int>, gl::Texture> behind_by_size_;
};

WaterPasses::WaterPasses(Studio& studio) {
    const WaterSettings& water = studio.world.scene().water;
    if (water.sea || water.natural_lakes || !water.lakes.empty()) {
        painter_ = std::make_unique<Painter>(studio);
    }
}

WaterPasses::~WaterPasses() = default;

void WaterPasses::draw(const View& view, const Targets& targets) {
    if (painter_) {
        painter_->draw(view, targets, time_s_);
    }
}

} // namespace flyover
