#include "render/land/land_passes.h"

#include "render/land/land_mesh.h"
#include "render/land/tile_atlas.h"
#include "render/land/tree_pass.h"
#include "world/land/tile_pyramid.h"
#include "world/sphere.h"
#include "world/world.h"

#include <glm/trigonometric.hpp>

namespace flyover {
namespace {

/// The grain of the surface repeats after this distance, so that floats can hold a place in it.
constexpr double grain_period_m = 8192;

/// Skylines are mostly level, so depth is drawn finer only down the picture. The middle row is the pixel's
/// centre.
int depth_rows_per_px(const View& view, Quality quality) {
    if (view.purpose != ViewPurpose::picture || quality == Quality::draft || view.footprint_px <= 0.5) {
        return 1;
    }
    constexpr int tallest_texture_px = 16'384;
    return std::min(quality == Quality::high ? 5 : 3, (tallest_texture_px / view.height_px - 1) | 1);
}

void publish_runways(const std::vector<Runway>& runways, const glm::dvec3& eye_m, gl::Uniforms& uniforms) {
    std::vector<glm::vec4> frames;
    std::vector<glm::vec4> plans;
    for (const Runway& runway : runways) {
        const int number = (static_cast<int>(std::lround(runway.heading_deg / 10)) + 71) % 36 + 1;
        frames.emplace_back(runway.centre_m - xz(eye_m), runway.axis());
        plans.emplace_back(runway.size_m / 2.0, number, (number + 17) % 36 + 1);
    }
    uniforms.set("runway_frames", frames);
    uniforms.set("runway_plans", plans);
}

/// What the land draws into, beside a view's own targets.
struct LandTargets {
    LandTargets(const View& view, int rows_per_px)
        : rows(rows_per_px), depth({.format = GL_DEPTH_COMPONENT32F,
                                    .width = view.width_px,
                                    .height = view.height_px * rows,
                                    .filter = GL_NEAREST}),
          depth_only({}, &depth) {}

    int rows;
    gl::Texture depth;
    gl::Framebuffer depth_only;
    gl::Texture unsmoothed;
};

struct PatchGeometry {
    gl::Geometry geometry{{3}};
    int indexed_patches = 0;
};

} // namespace

class LandPasses::Painter {
public:
    explicit Painter(Studio& shared)
        : studio(shared), tiles(shared.world.ground().tiles()), atlas(tiles), trees(shared) {}

    LandTargets& targets_for(const View& view) {
        const int rows = depth_rows_per_px(view, studio.quality);
        return targets_by_size_.try_emplace({view.width_px, view.height_px, rows}, view, rows).first->second;
    }

    void draw_depth(const View& view, const LandTargets& targets, std::optional<double> lowest_m) {
        const LandMesh mesh = build_land_mesh(studio.world.ground(), LandSight(view, studio.quality));
        const PassTimer timer("land depth");
        targets.depth_only.clear();
        if (mesh.vertices.empty()) {
            return;
        }
        PatchGeometry& patches = patches_by_cells_[mesh.patch_cells];
        if (patches.indexed_patches < mesh.patch_count()) {
            patches.indexed_patches = mesh.patch_count() * 5 / 4;
            patches.geometry.set_indices(land_mesh_indices(mesh.patch_cells, patches.indexed_patches));
        }
        patches.geometry.set_vertices(mesh.vertices);
        targets.depth_only.bind();
        gl::DrawState{.depth_test = GL_GREATER, .write_depth = true, .cull_back_faces = true}.apply();
        studio.uniforms.set("land_lowest_m", lowest_m.value_or(0));
        studio.use_program({"land/depth.vert", "land/depth.frag"},
                           lowest_m ? gl::Defines{{"LAND_CLIPPED", ""}} : gl::Defines{});
        (lowest_m ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
        patches.geometry.draw_range(0, 6 * mesh.patch_cells * mesh.patch_cells * mesh.patch_count());
        glDisable(GL_CLIP_DISTANCE0);
    }

    Studio& studio;
    const TilePyramid& tiles;
    TileAtlas atlas;
    TreePass trees;

private:
    std::map<std::array<int, 3>, LandTargets> targets_by_size_;
    std::map<int, PatchGeometry> patches_by_cells_;
};

LandPasses::LandPasses(Studio& studio) {
    if (!studio.world.ground().has_land()) {
        return;
    }
    painter_ = std::make_unique<Painter>(studio);
    studio.defines["HAS_LAND"] = "";
    if (painter_->tiles.has_trees()) {
        studio.defines["HAS_TREES"] = "";
    }
    if (const std::size_t runways = painter_->tiles.landform().runways.size(); runways > 0) {
        studio.defines["RUNWAY_COUNT"] = std::to_string(runways);
    }
}

LandPasses::~LandPasses() = default;

void LandPasses::prepare_view(const View& view, const KeyLight& light) {
    if (!painter_) {
        return;
    }
    Studio& studio = painter_->studio;
    // Skylines are found for a lattice of azimuths and blended. A time-lapse races through it, so takes
    // longer steps.
    const int step_deg = std::abs(studio.world.scene().world.time_scale) > 200 ? 3 : 1;
    const glm::dvec3 toward = light.direction * planet_from_tangent(xz(view.eye_m));
    const double steps = (glm::degrees(std::atan2(toward.x, -toward.z)) + 360) / step_deg;
    const int before_deg = static_cast<int>(steps) * step_deg;
    painter_->atlas.cover(LandSight(view, studio.quality), {before_deg % 360, (before_deg + step_deg) % 360},
                          studio.uniforms);
    studio.uniforms.set("land_azimuth_share", glm::fract(steps));
    studio.uniforms.set("grain_eye_m", glm::mod(xz(view.eye_m), grain_period_m));
    publish_runways(painter_->tiles.landform().runways, view.eye_m, studio.uniforms);
}

void LandPasses::draw(const View& view, const Targets& targets, std::optional<double> lowest_m) {
    if (!painter_) {
        return;
    }
    const LandTargets& own = painter_->targets_for(view);
    painter_->draw_depth(view, own, lowest_m);
    const PassTimer timer("land shading");
    Studio& studio = painter_->studio;
    studio.uniforms.set("land_fine_depth", own.depth);
    studio.uniforms.set("land_depth_rows", own.rows);
    studio.draw_fullscreen("land/land.frag", targets.surfaces_and_land_depth, {.write_depth = true},
                           studio.quality == Quality::draft && view.purpose != ViewPurpose::probe
                               ? gl::Defines{{"LAND_DRAFT", ""}}
                               : gl::Defines{});
}

void LandPasses::draw_trees(const View& view, const Targets& targets) {
    if (painter_ && painter_->tiles.has_trees() && view.purpose != ViewPurpose::probe) {
        painter_->trees.draw(view, targets);
    } else if (painter_) {
        painter_->trees.forget();
    }
}

void LandPasses::smooth_edges(const View& view, const Targets& targets) {
    if (!painter_ || painter_->targets_for(view).rows == 1) {
        return;
    }
    const PassTimer timer("land edges");
    LandTargets& own = painter_->targets_for(view);
    if (own.unsmoothed.name() == 0) {
        own.unsmoothed =
            gl::Texture({.width = view.width_px, .height = view.height_px, .filter = GL_NEAREST});
    }
    own.unsmoothed.copy_from(targets.color);
    Studio& studio = painter_->studio;
    studio.uniforms.set("land_fine_depth", own.depth);
    studio.uniforms.set("unsmoothed", own.unsmoothed);
    studio.draw_fullscreen("land/edges.frag", targets.color_only, {},
                           {{"DEPTH_ROWS", std::to_string(own.rows)}});
}

void LandPasses::solidify_trees(const Targets& targets, double within_m) {
    if (painter_) {
        painter_->trees.draw_solids(targets, within_m);
    }
}

} // namespace flyover
