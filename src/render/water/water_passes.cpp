#include "render/water/water_passes.h"

#include "render/water/extent.h"
#include "render/water/lake_shapes.h"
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
          lakes_(studio.world.ground()) {
        if (scene_.water.sea) {
            mesh_.emplace(studio, scene_.water.sea->level_m, sea_.significant_height_m);
            lace_ = make_lace_texture();
        }
        screen_triangle_.set_indices({0, 1, 2});
    }

    void draw(const View& view, const Targets& targets, double time_s) {
        const LowestRays rays = survey(view, targets);
        const WaterCanvas canvas{view, targets, rays, time_s};
        if (mesh_) {
            draw_sea(canvas, *scene_.water.sea, *mesh_);
        }
        for (const std::shared_ptr<const Lake>& lake : lakes_.lakes_around(view.eye_m)) {
            draw_lake(canvas, lake);
        }
    }

private:
    /// What all the water of one view is drawn with.
    struct WaterCanvas {
        const View& view;
        const Targets& targets;
        const LowestRays& rays;
        double time_s;
    };

    LowestRays survey(const View& view, const Targets& targets) {
        const StageTimer timer("water survey");
        if (studio_.world.ground().has_land()) {
            land_depth_m_.width = view.width_px;
            land_depth_m_.height = view.height_px;
            land_depth_m_.samples.resize(land_depth_m_.pixel_count());
            targets.land_depth_m.download(GL_RED, 1, land_depth_m_.samples.data());
        }
        return {view, land_depth_m_};
    }

    void draw_sea(const WaterCanvas& canvas, const SeaSettings& settings, WaveMesh& mesh) {
        const View& view = canvas.view;
        if (view.eye_m.y <= settings.level_m) {
            return;
        }
        const bool has_mesh = mesh.strength(view) > 0;
        const WaterExtent extent =
            canvas.rays.extent({{0, 0}, {view.width_px, view.height_px}},
                               settings.level_m + (has_mesh ? 1.3 * sea_.significant_height_m : 0));
        if (extent.empty()) {
            return;
        }
        const int cascades = settings.model == WaterModel::spectrum ? cascades_seen(view, extent) : 0;
        publish_waves(canvas, settings.level_m, {0, cascades}, has_mesh);
        publish_sea_look(scene_, sea_, canvas.time_s, studio_.uniforms);
        studio_.uniforms.set("foam_lace", lace_);
        gl::Defines variant{{"CASCADES", std::to_string(cascades)},
                            {"PLAIN_WAVES", std::to_string(sea_.plain_waves.size())}};
        if (has_mesh) {
            variant["WAVE_MESH"] = "";
            mesh.draw(view, variant);
        }
        const PassTimer timer("sea");
        shade(canvas, extent, variant);
    }

    void draw_lake(const WaterCanvas& canvas, const std::shared_ptr<const Lake>& lake) {
        const View& view = canvas.view;
        WaterExtent extent = canvas.rays.extent(lake_box(view, lake->level_m, lake->bounds), lake->level_m);
        if (extent.empty()) {
            return;
        }
        const int cascades = cascades_seen(view, extent);
        publish_waves(canvas, lake->level_m, {1, cascades}, false);
        publish_lake_look(scene_, sea_, canvas.time_s, studio_.uniforms);
        lakes_.publish(lake, view, studio_.uniforms);
        const PassTimer timer("lakes");
        shade(canvas, extent, {{"LAKE", ""}, {"CASCADES", std::to_string(cascades)}, {"PLAIN_WAVES", "0"}});
    }

    int cascades_seen(const View& view, const WaterExtent& extent) const {
        if (view.purpose == ViewPurpose::probe) {
            return 0;
        }
        return waves_.cascades_seen(wave_sharpness * extent.nearest_m * view.pixel_angle_rad *
                                    view.footprint_px);
    }

    void publish_waves(const WaterCanvas& canvas, double level_m, WaveTextures::Range cascades,
                       bool with_shifts) {
        const StageTimer timer("waves");
        waves_.update(canvas.time_s, cascades, with_shifts);
        waves_.publish(xz(canvas.view.eye_m), canvas.time_s, studio_.uniforms);
        studio_.uniforms.set("water_eye_height_m", canvas.view.eye_m.y - level_m);
    }

    /// Refraction reads other pixels than its own, so it needs a copy. With no land the target itself will
    /// do.
    const gl::Texture& keep_what_is_behind(const Targets& targets, const PixelBox& box) {
        if (!studio_.world.ground().has_land()) {
            glTextureBarrier();
            return targets.color;
        }
        const gl::TextureLayout layout{.width = targets.color.width(), .height = targets.color.height()};
        gl::Texture& copy = behind_by_size_.try_emplace({layout.width, layout.height}, layout).first->second;
        glCopyImageSubData(targets.color.name(), GL_TEXTURE_2D, 0, box.least_px.x, box.least_px.y, 0,
                           copy.name(), GL_TEXTURE_2D, 0, box.least_px.x, box.least_px.y, 0, box.size_px().x,
                           box.size_px().y, 1);
        return copy;
    }

    void shade(const WaterCanvas& canvas, const WaterExtent& extent, const gl::Defines& variant) {
        studio_.uniforms.set("land_depth_m", canvas.targets.land_depth_m);
        studio_.uniforms.set("behind_water", keep_what_is_behind(canvas.targets, extent.hull));
        studio_.uniforms.set("behind_water_px", glm::vec4(extent.hull.least_px, extent.hull.most_px));
        canvas.targets.surfaces.bind();
        gl::DrawState{.depth_test = GL_GEQUAL, .write_depth = true}.apply();
        studio_.use_program({"common/fullscreen.vert", "water/water.frag"}, variant);
        glEnable(GL_SCISSOR_TEST);
        for (const PixelBox& box : extent.boxes) {
            glScissor(box.least_px.x, box.least_px.y, box.size_px().x, box.size_px().y);
            screen_triangle_.draw();
        }
        glDisable(GL_SCISSOR_TEST);
    }

    Studio& studio_;
    const Scene& scene_;
    SeaState sea_;
    WaveTextures waves_;
    LakeShapes lakes_;
    gl::Texture lace_;
    std::optional<WaveMesh> mesh_;
    gl::Geometry screen_triangle_;
    Image land_depth_m_{0, 0, 1};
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
