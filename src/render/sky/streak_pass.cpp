#include "render/sky/streak_pass.h"

#include "world/sky/cloud_field.h"
#include "world/world.h"

#include <numbers>

namespace flyover {

namespace {

constexpr int most_streaks = 24'000;
/// Streaks are as long as a usual shutter makes them, whatever the film's, or rain would hang as dots.
constexpr double streak_shutter_s = 1.0 / 60;

struct Hydrometeor {
    double fall_m_s;
    double size_m;
    double gain;
    double flutter_m;
    /// The rate at which all the streaks are drawn.
    double heavy_mm_h;
};

constexpr Hydrometeor raindrop{7.5, 0.003, 20, 0, 40};
constexpr Hydrometeor snowflake{1.1, 0.015, 5, 0.12, 1.5};

} // namespace

StreakPass::StreakPass(const RenderContext& context) : context_(context) {
    quads_.set_quad_indices(most_streaks);
}

void StreakPass::draw(const Precipitation& falling, double time_s, const LitView& lit,
                      const Targets& targets) const {
    constexpr double box_m = 16;
    const PassTimer timer("rain streaks");
    const World& world = context_.world;
    const auto eye_at = [&](double when_s) { return world.at(when_s).camera.pose.position_m; };
    const glm::dvec3 eye_path_m =
        eye_at(time_s + streak_shutter_s / 2) - eye_at(time_s - streak_shutter_s / 2);
    const glm::dvec2 wind_m_s = world.clouds().downwind() * world.scene().world.wind_speed_m_s;
    targets.color_and_depth.bind();
    gl::DrawState{.depth_test = GL_GREATER, .blend = gl::Blend::over_keeping_alpha}.apply();
    for (const auto& [kind, rate_mm_h] :
         {std::pair{raindrop, falling.rain_mm_h}, {snowflake, falling.snow_mm_h}}) {
        const double count = most_streaks * std::sqrt(std::min(rate_mm_h / kind.heavy_mm_h, 1.0));
        if (count < 1 || lit.view.eye_m.y > falling.top_m) {
            continue;
        }
        const glm::dvec3 velocity_m_s(wind_m_s.x, -kind.fall_m_s, wind_m_s.y);
        context_.use_program(
            {"sky/streaks.vert", "sky/streaks.frag"},
            {lit, StreakUniforms{.streak_count = count,
                                 .streak_box_m = box_m,
                                 .streak_shift = glm::fract((velocity_m_s * time_s - lit.view.eye_m) / box_m),
                                 .streak_path_m = velocity_m_s * streak_shutter_s - eye_path_m,
                                 .streak_size_m = kind.size_m,
                                 .streak_gain = kind.gain,
                                 .streak_flutter_m = kind.flutter_m,
                                 .streak_phase_rad = std::fmod(3 * time_s, 2 * std::numbers::pi)}});
        quads_.draw_range(0, 6 * static_cast<int>(count));
    }
}

} // namespace flyover
