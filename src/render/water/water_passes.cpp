#include "render/water/water_passes.h"

#include "render/water/water_look.h"
#include "world/space/sphere.h"
#include "world/world.h"

namespace flyover {

namespace {

/// From 1 to 0 as the wind gets up. A rougher sea shows only the sky, since the facets that the eye sees lean
/// back.
double sea_calmness(double wind_m_s) {
    return glm::smoothstep(5.0, 3.5, wind_m_s);
}

/// From 1 to 0 as a lake shrinks in the picture, until no reflection could be made out in it.
double lake_prominence(const View& view, const Lake& lake) {
    const glm::dvec2 middle_m = lake.bounds.centre_m();
    const glm::dvec3 offset_m = tangent_offset_m(view.eye_m, {middle_m.x, lake.level_m, middle_m.y});
    const double radius_m = glm::length(lake.bounds.size_m()) / 2;
    const double nearest_m = std::max(glm::length(offset_m) - radius_m, 1.0);
    const double tall_px = 2 * radius_m * (view.eye_m.y - lake.level_m) /
                           (nearest_m * (nearest_m + 2 * radius_m) * view.pixel_angle_rad);
    return glm::smoothstep(3.0, 8.0, tall_px);
}

} // namespace

WaterPasses::WaterPasses(const RenderContext& context)
    : context_(context), waves_(context.world.sea()), lakes_(context.world.ground()), setting_(context) {
    if (const std::optional<SeaSettings>& sea = context.world.scene().water.sea) {
        mesh_.emplace(context, sea->level_m, context.world.sea().significant_height_m);
    }
}

LowestRays WaterPasses::survey(const View& view, const Targets& targets) {
    const StageTimer timer("water survey");
    if (context_.features.land && context_.device.reads_back_cheaply) {
        land_depth_m_.width = view.width_px;
        land_depth_m_.height = view.height_px;
        land_depth_m_.samples.resize(land_depth_m_.pixel_count());
        targets.land_depth_m.download(GL_RED, land_depth_m_.samples);
    }
    return {view, land_depth_m_};
}

std::vector<WaterBody> WaterPasses::find_bodies(const View& view, const Targets& targets) {
    const Scene& scene = context_.world.scene();
    const LowestRays rays = survey(view, targets);
    std::vector<WaterBody> bodies;
    const auto add = [&](WaterBody body, const PixelBox& box, double level_m, double mirror_strength) {
        body.extent = gather_blocks(view, box, body.top_m,
                                    [&](const PixelBox& block) { return rays.get_under(block, body.top_m); });
        if (!body.extent.empty()) {
            body.mirror = mirror_view(view, body.extent.hull, level_m,
                                      context_.features.land ? mirror_strength : 0, context_.quality);
            bodies.push_back(std::move(body));
        }
    };
    if (const std::optional<SeaSettings>& sea = scene.water.sea; sea && view.eye_m.y > sea->level_m) {
        const double crests_m =
            mesh_->strength(view) > 0 ? 1.3 * context_.world.sea().significant_height_m : 0;
        add({.top_m = sea->level_m + crests_m}, {{0, 0}, view.size_px()}, sea->level_m,
            sea_calmness(scene.world.wind_speed_m_s));
    }
    for (const std::shared_ptr<const Lake>& lake : lakes_.lakes_around(view.eye_m)) {
        add({lake, lake->level_m},
            view.eye_m.y > lake->level_m ? view.pixels_of(lake->bounds, lake->level_m, lake->level_m)
                                         : PixelBox(),
            lake->level_m, lake_prominence(view, *lake));
    }
    return bodies;
}

void WaterPasses::draw(const LitView& lit, const WaterBody& body, const Targets& targets) {
    body.lake ? draw_lake(lit, body, targets) : draw_sea(lit, body, targets);
}

void WaterPasses::draw_sea(const LitView& lit, const WaterBody& body, const Targets& targets) {
    const World& world = context_.world;
    const View& view = lit.view;
    const bool has_mesh = mesh_->strength(view) > 0;
    const auto cascades_in = [&](const WaterExtent& part) {
        return world.scene().water.sea->model == WaterModel::spectrum ? cascades_seen(view, part) : 0;
    };
    const std::string plain_waves = std::to_string(world.sea().plain_waves.size());
    const WaveUniforms waves =
        waves_.update(xz(view.eye_m), lit.time_s, {0, cascades_in(body.extent)}, has_mesh);
    const WaterUniforms water = sea_water_uniforms(world, view.eye_m, lit.time_s);
    const SeaUniforms sea = sea_uniforms(world, lit.time_s);
    const gl::Uniforms surface(lit, waves, water, sea);

    gl::Defines variant;
    std::optional<WaveMeshUniforms> mesh;
    if (has_mesh) {
        const int cascades = std::min(cascades_in(body.extent), WaveTextures::shifting_cascades);
        mesh = mesh_->draw(view, surface,
                           {{"CASCADES", std::to_string(cascades)}, {"PLAIN_WAVES", plain_waves}});
        variant["WAVE_MESH"] = "";
    }
    gl::Defines with_surf = variant;
    with_surf["SURF"] = "";
    const SettingUniforms setting = setting_.draw(view, body.extent.hull, {surface, mesh}, with_surf);
    const std::optional<LandMirrorUniforms> mirror = filter_mirror(body, variant);

    const PassTimer timer("sea");
    variant["PLAIN_WAVES"] = plain_waves;
    std::optional<LakeUniforms> reach;
    if (world.ground().sea_reach()) {
        reach.emplace(lakes_.uniforms(world.ground().sea_reach(), view));
        variant["SEA_REACH"] = "";
    }
    for (const bool is_shallow : {false, true}) {
        const WaterExtent part =
            gather_blocks(view, body.extent.hull, body.top_m, [&](const PixelBox& block) {
                return body.extent.holds(block) && setting_.is_shallow(block) == is_shallow;
            });
        variant["CASCADES"] = std::to_string(cascades_in(part));
        shade({surface, mesh, setting, mirror, reach}, part, variant, is_shallow, targets);
    }
}

void WaterPasses::draw_lake(const LitView& lit, const WaterBody& body, const Targets& targets) {
    const View& view = lit.view;
    WaterExtent extent = body.extent;
    extent.nearest_m = std::max(extent.nearest_m,
                                glm::distance(body.lake->bounds.nearest_m(xz(view.eye_m)), xz(view.eye_m)));
    // A lake has none of the first cascade.
    const int cascades = std::max(cascades_seen(view, extent), 1);
    const WaveUniforms waves = waves_.update(xz(view.eye_m), lit.time_s, {1, cascades}, false);
    const WaterUniforms water =
        lake_water_uniforms(context_.world, body.lake->level_m, view.eye_m, lit.time_s);
    const LakeUniforms reach = lakes_.uniforms(body.lake, view);
    const gl::Uniforms surface(lit, waves, water, reach);

    const SettingUniforms setting = setting_.draw(view, extent.hull, surface, {});
    gl::Defines variant{{"LAKE", ""}, {"CASCADES", std::to_string(cascades)}, {"PLAIN_WAVES", "0"}};
    const std::optional<LandMirrorUniforms> mirror = filter_mirror(body, variant);
    const PassTimer timer("lakes");
    shade({surface, setting, mirror}, extent, variant, true, targets);
}

int WaterPasses::cascades_seen(const View& view, const WaterExtent& extent) const {
    if (view.purpose == ViewPurpose::probe) {
        return 0;
    }
    return waves_.cascades_seen(wave_sharpness * extent.nearest_m * view.pixel_angle_rad * view.footprint_px);
}

std::optional<LandMirrorUniforms> WaterPasses::filter_mirror(const WaterBody& body, gl::Defines& variant) {
    if (!body.mirror) {
        return std::nullopt;
    }
    variant["LAND_MIRROR"] = "";
    return mirror_.filter(*body.mirror);
}

void WaterPasses::shade(const gl::Uniforms& uniforms, const WaterExtent& extent, gl::Defines variant,
                        bool is_shallow, const Targets& targets) {
    if (extent.empty()) {
        return;
    }
    const glm::ivec2 size_px = targets.color.size_px();
    const PixelBox box = extent.hull.grown(size_px.y / 8, size_px);
    const gl::Texture* behind = &targets.color;
    if (is_shallow) {
        variant["SHALLOWS"] = "";
    }
    // Refraction reads other pixels than its own, and not every GPU can read what it draws into.
    if (is_shallow || context_.device.is_gpu) {
        behind = &behind_.at(size_px).color;
        glCopyImageSubData(targets.color.name(), GL_TEXTURE_2D, 0, box.least_px.x, box.least_px.y, 0,
                           behind->name(), GL_TEXTURE_2D, 0, box.least_px.x, box.least_px.y, 0,
                           box.size_px().x, box.size_px().y, 1);
    } else {
        glTextureBarrier();
    }
    targets.surfaces.bind();
    gl::DrawState{.depth_test = GL_GEQUAL, .write_depth = true}.apply();
    context_.use_program(
        {"water/fullscreen.vert", "water/water.frag"},
        {uniforms, targets.depths(), BehindWaterUniforms{behind, glm::vec4(box.least_px, box.most_px)}},
        variant);
    context_.draw_boxes(extent.boxes);
}

} // namespace flyover
