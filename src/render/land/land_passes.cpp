#include "render/land/land_passes.h"

#include "shaders/land/runway_uniforms.h"
#include "world/elevation/rock.h"
#include "world/land/landscape.h"
#include "world/land/tile_pyramid.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <glm/trigonometric.hpp>

namespace flyover {

namespace {

RunwayUniforms runway_uniforms(const std::vector<Runway>& runways, const glm::dvec3& eye_m) {
    std::vector<glm::vec4> frames;
    std::vector<glm::vec4> plans;
    for (const Runway& runway : runways) {
        const int number = (static_cast<int>(std::lround(runway.heading_deg / 10)) + 71) % 36 + 1;
        frames.emplace_back(runway.centre_m - xz(eye_m), runway.axis());
        plans.emplace_back(runway.size_m / 2.0, number, (number + 17) % 36 + 1);
    }
    return {.runway_frames = frames, .runway_plans = plans};
}

GrainUniforms grain_uniforms(const Scene& scene, const glm::dvec3& eye_m) {
    const bool is_form_alone = scene.land.terrain && scene.land.terrain->cover == CoverPreset::grey;
    const RockStructure rock =
        structure_of(scene.land.terrain ? scene.land.terrain->rock_kind : std::nullopt);
    return {.land_grain = is_form_alone ? 0 : 1,
            .grain_flatness = 1.2 + 2.2 * std::pow(rock.bedding, 4),
            .grain_eye_m = glm::mod(xz(eye_m), grain_period_m)};
}

std::vector<PixelBox> bands_with_land(const LandOutline& outline) {
    std::vector<PixelBox> bands;
    for (int band = 0; band < std::ssize(outline.rows_by_band); ++band) {
        if (const glm::ivec2 rows = outline.rows_by_band[band]; rows.y > rows.x) {
            bands.push_back(
                {{band * LandOutline::band_px, rows.x}, {(band + 1) * LandOutline::band_px, rows.y}});
        }
    }
    return bands;
}

} // namespace

LandPasses::DepthTarget::DepthTarget(const glm::ivec2& size_px, bool is_drawn)
    : depth({.format = static_cast<GLenum>(is_drawn ? GL_DEPTH_COMPONENT32F : GL_R32F),
             .width = size_px.x,
             .height = size_px.y,
             .filter = GL_NEAREST}),
      framebuffer(is_drawn ? gl::Framebuffer({}, &depth) : gl::Framebuffer()) {}

LandPasses::LandPasses(const RenderContext& context)
    : context_(context),
      prefetch_(context.world.ground(), context.quality, context.device.draws_triangles_slowly) {
    if (context.features.land) {
        atlas_.emplace(context.world.ground().tiles(), context.features);
    }
}

std::optional<TileUniforms> LandPasses::load_tiles(const View& view, const KeyLight& light,
                                                   TileAtlas::Slot slot) {
    if (!atlas_) {
        return std::nullopt;
    }
    // Skylines are found for a lattice of azimuths and blended. A time-lapse races through it, so takes
    // longer steps.
    const int step_deg = std::abs(context_.world.scene().world.time_scale) > 200 ? 3 : 1;
    const glm::dvec3 toward = light.direction * planet_from_tangent(xz(view.eye_m));
    const double steps =
        (glm::degrees(std::atan2(toward.x, -toward.z)) - skyline_azimuth_offset_deg + 360) / step_deg;
    const int before_deg = static_cast<int>(steps) * step_deg;
    return atlas_->cover(LandLod(view, context_.quality), {before_deg % 360, (before_deg + step_deg) % 360},
                         glm::fract(steps), slot);
}

LandDepth LandPasses::draw_depth(const LitView& lit, std::optional<double> lowest_m) {
    if (!atlas_) {
        return {};
    }
    SeenLand land = prefetch_.find(lit.view, lowest_m);
    if (land.outline.indices.empty()) {
        return {};
    }
    const PassTimer timer("land depth");
    BySize<DepthTarget>& targets = lowest_m ? mirror_depths_ : view_depths_;
    if (!land.depth.empty()) {
        gl::Texture& depth = targets.at({land.depth.width, land.depth.height}, false).depth;
        depth.upload(GL_RED, GL_FLOAT, land.depth.samples.data());
        return {std::move(land.outline), &depth};
    }
    const DepthTarget& target = targets.at(lit.view.size_px(), true);
    triangles_.set_vertices(land.mesh.vertices);
    triangles_.set_indices(land.outline.indices);
    target.framebuffer.clear();
    target.framebuffer.bind();
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true}.apply();
    context_.use_program({"land/depth.vert", "land/depth.frag"},
                         {lit.projection, LandClipUniforms{.land_lowest_m = lowest_m.value_or(0)}},
                         lowest_m ? gl::Defines{{"LAND_CLIPPED", ""}} : gl::Defines{});
    (lowest_m ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    triangles_.draw();
    glDisable(GL_CLIP_DISTANCE0);
    return {std::move(land.outline), &target.depth};
}

void LandPasses::shade(const LitView& lit, const LandDepth& land, const Targets& targets) const {
    if (land.depth == nullptr) {
        return;
    }
    const PassTimer timer("land shading");
    const World& world = context_.world;
    context_.draw_boxes("land/land.frag", targets.surfaces_and_land_depth, bands_with_land(land.outline),
                        {lit, LandDepthUniforms{land.depth}, grain_uniforms(world.scene(), lit.view.eye_m),
                         FlowUniforms{glm::fract(lit.time_s / flow_cycle_s)},
                         runway_uniforms(world.ground().landscape().runways, lit.view.eye_m)},
                        {.write_depth = true});
}

void LandPasses::smooth_silhouettes(const LitView& lit, const LandDepth& land, const Targets& targets) {
    const std::vector<SilhouettePixel>& crossed = land.outline.silhouettes;
    // Several samples smooth them themselves.
    if (crossed.empty() || lit.view.purpose != ViewPurpose::picture || lit.view.footprint_px <= 0.5) {
        return;
    }
    const PassTimer timer("land edges");
    silhouettes_.fill(std::as_bytes(std::span(crossed)));
    smoothed_.resize(crossed.size() * sizeof(glm::vec4));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, silhouettes_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, smoothed_.name());
    glBindImageTexture(0, targets.color.name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32F);
    for (const gl::Defines& step : {gl::Defines{}, gl::Defines{{"SILHOUETTE_WRITE", ""}}}) {
        context_.use_program({"land/silhouette.comp"},
                             {LandDepthUniforms{land.depth}, SilhouetteUniforms{crossed.size()}}, step);
        glDispatchCompute((crossed.size() - 1) / silhouette_group_size + 1, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
}

void LandPasses::prefetch(const std::optional<View>& next) {
    if (atlas_ && next) {
        prefetch_.start(*next);
    }
}

} // namespace flyover
