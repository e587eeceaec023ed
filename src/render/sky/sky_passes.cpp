#include "render/sky/sky_passes.h"

#include "render/sky/sky_textures.h"
#include "world/space/sphere.h"
#include "world/world.h"

namespace flyover {

namespace {

constexpr int coarse_reflection_width_px = 32;

float darkest_above_horizon(const DirectionTable& dome) {
    float darkest = std::numeric_limits<float>::max();
    for (auto row = static_cast<int>(dome.rows.below_share * dome.radiance.height);
         row < dome.radiance.height; ++row) {
        for (int column = 0; column < dome.radiance.width; ++column) {
            darkest = std::min(darkest, luminance_of(rgb_at(dome.radiance, column, row)));
        }
    }
    return darkest;
}

int reflection_width_px(const RenderContext& context) {
    const Scene& scene = context.world.scene();
    if (!context.features.water && !scene.flight.exists() && scene.models.objects.empty()) {
        return coarse_reflection_width_px;
    }
    if (context.features.sky_map && context.features.cloud_layers == 0) {
        return 1024;
    }
    return by_quality(context.quality, 128, 256, 512);
}

} // namespace

SkyPasses::SkyPasses(const RenderContext& context)
    : context_(context), sky_(context.world.sky()), clouds_(context), sunbeams_(context),
      reflections_(context, reflection_width_px(context)),
      coarse_reflections_(context, coarse_reflection_width_px) {
    if (const SkyMap* map = sky_.map()) {
        dome_ = panorama_texture(context.device, map->panorama);
        reflected_dome_ = panorama_texture(context.device, map->sunless_panorama);
    } else {
        heavens_.emplace(context);
    }
    if (context.features.cloud_layers > 0 || context.features.rain) {
        layers_.emplace(context);
    }
    if (context.features.rain) {
        streaks_.emplace(context);
    }
}

void SkyPasses::prepare(const FrameState& state) {
    const glm::dvec3& camera_m = state.camera.pose.position_m;
    time_s_ = state.time_s;
    // One map serves every surface. It is seen from the aircraft if there is one, else from the ground.
    reflection_height_m_ = state.subject ? state.subject->position_m.y : sky_.ground_level_m();
    const SkyMoment before = std::exchange(moment_, sky_.at(time_s_, camera_m));
    if (moment_.map != before.map) {
        irradiance_ = upload_table(moment_.map->irradiance);
    }
    if (moment_.air != before.air) {
        transmittance_ = upload_table(moment_.air->transmittance_table());
        transmittance_.set_wrap(GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    }
    if (layers_) {
        layers_->prepare(moment_, state);
    }
    key_light_ = {planet_from_tangent(xz(camera_m)) * glm::dvec3(moment_.key.direction),
                  moment_.key.angular_radius_rad};
    tables_.reset();
}

bool SkyPasses::is_still_map() const {
    return sky_.map() != nullptr && !layers_ && !context_.features.mist &&
           context_.world.scene().sky.keyed.empty();
}

const SkyMap* SkyPasses::bare_map() const {
    return is_still_map() && !context_.world.scene().land.terrain ? sky_.map() : nullptr;
}

AirUniforms SkyPasses::air_uniforms() const {
    const Atmosphere& air = *moment_.air;
    return {.air_rayleigh_per_m = air.rayleigh_per_m(),
            .air_aerosol_per_m = air.aerosol_extinction_per_m(),
            .air_thinning_per_m = 1.0F / glm::vec2(rayleigh_height_m, air.aerosol_height_m()),
            .air_broad_lobe_share = air.broad_lobe_share(),
            .air_transmittance = transmittance_};
}

std::optional<MistUniforms> SkyPasses::mist_uniforms(const AmbientLight& ambient) const {
    if (!context_.features.mist) {
        return std::nullopt;
    }
    const Mist& mist = moment_.weather.mist;
    return MistUniforms{.mist_extinction_per_m = mist.extinction_per_m,
                        .mist_top_m = mist.top_m,
                        .mist_depth_m = mist.depth_m,
                        .mist_key_lx = ambient.key_on_mist_lx,
                        .mist_ambient_cd_m2 = ambient.around_mist_cd_m2};
}

LightUniforms SkyPasses::light_uniforms(const AmbientLight& ambient) const {
    const glm::dvec3& sun = moment_.heavens.sun.direction;
    // Deeper in the night, the light under the eye is mostly not the sun's.
    const double suns_share = glm::smoothstep(-0.22, -0.12, sun.y);
    return {.key_direction = moment_.key.direction,
            .key_angular_radius_rad = moment_.key.angular_radius_rad,
            .key_above_air_lx = moment_.key.illuminance_lx,
            .ambient_polynomial = std::vector(ambient.sky_polynomial.begin(), ambient.sky_polynomial.end()),
            .ambient_from_ground_lx = ambient.from_ground_lx,
            .ambient_on_clouds_lx = ambient.on_clouds_lx,
            .ambient_sun = glm::dvec4(sun / earth_radius_m, sun.y),
            .ambient_daylight =
                glm::dvec2(suns_share * (1 + std::exp(-twilight_steepness * sun.y)), 1 - suns_share),
            .map_irradiance = irradiance_};
}

DomeUniforms SkyPasses::make_dome(std::shared_ptr<const gl::Texture>& texture, double height_m,
                                  const glm::ivec2& size_px) {
    if (const MapLight* map = moment_.map.get()) {
        return {.dome_table = *texture,
                .dome_rows = glm::vec4(0),
                .map_rotation_turns = map->rotation_turns,
                .map_gain = map->gain};
    }
    const DirectionTable dome = sky_.dome(moment_, height_m, size_px.x, size_px.y);
    texture = std::make_shared<gl::Texture>(upload_table(dome.radiance));
    darkest_cd_m2_ = darkest_above_horizon(dome);
    return {
        .dome_table = *texture, .dome_rows = rows_uniform(dome.rows), .map_rotation_turns = 0, .map_gain = 1};
}

HazeUniforms SkyPasses::make_haze(double height_m) {
    const HazeTable haze = sky_.haze(moment_, height_m);
    haze_ = upload_table(haze.radiance, sky_.map() != nullptr ? 0 : haze.slices);
    return {.haze_table = haze_, .map_haze_table = haze_, .haze_rows = rows_uniform(haze.rows)};
}

SkyLight SkyPasses::make_light(const View& view) {
    const bool is_picture = view.purpose == ViewPurpose::picture;
    ReflectionMap& reflections = is_picture ? reflections_ : coarse_reflections_;
    const bool draws_reflections = !(reflections.is_drawn() && is_still_map());
    std::optional<DomeUniforms> reflected_dome;
    SkyLight light = [&] {
        const StageTimer timer("sky tables");
        if (draws_reflections) {
            reflected_dome = make_dome(reflected_dome_, reflection_height_m_,
                                       is_picture ? glm::ivec2(64, 32) : glm::ivec2(16));
        }
        const AmbientLight ambient = sky_.ambient(moment_);
        const glm::ivec2 dome_px =
            view.purpose == ViewPurpose::probe ? glm::ivec2(48, 32) : glm::ivec2(256, 112);
        return SkyLight{
            air_uniforms(),          light_uniforms(ambient), make_dome(dome_, view.eye_m.y, dome_px),
            make_haze(view.eye_m.y), reflections.uniforms(),  mist_uniforms(ambient)};
    }();
    std::vector<CloudVolume> clouds;
    if (layers_) {
        constexpr int reflected_step_limit = 10;
        layers_->add_uniforms(view.eye_m, light);
        clouds = layers_->volumes(view.eye_m, reflection_height_m_, reflected_step_limit);
    }
    if (draws_reflections) {
        reflections.draw({view.uniforms(), light, reflected_dome}, clouds, reflection_height_m_);
    }
    return light;
}

SkyLight SkyPasses::light(const View& view) {
    if (!tables_ || tables_->eye_m != view.eye_m || tables_->purpose != view.purpose) {
        tables_ = Tables{view.eye_m, view.purpose, make_light(view)};
    }
    return tables_->light;
}

std::optional<SunbeamUniforms> SkyPasses::draw_sunbeams(const LitView& lit) {
    return context_.features.sunbeams ? std::optional(sunbeams_.draw(lit)) : std::nullopt;
}

void SkyPasses::draw_background(const LitView& lit, const Targets& targets) {
    const PassTimer timer("sky background");
    context_.draw_fullscreen("sky/background.frag", targets.color_and_depth, lit, {.depth_test = GL_EQUAL});
    if (heavens_) {
        heavens_->draw(moment_, darkest_cd_m2_, lit, targets);
    }
}

std::optional<CloudPictureUniforms> SkyPasses::draw_clouds(const LitView& lit, const Targets& targets) {
    return layers_ ? std::optional(clouds_.draw(*layers_, lit, targets)) : std::nullopt;
}

void SkyPasses::draw_streaks(const LitView& lit, const Targets& targets) const {
    if (streaks_ && lit.view.purpose == ViewPurpose::picture) {
        streaks_->draw(moment_.weather.precipitation, time_s_, lit, targets);
    }
}

} // namespace flyover
