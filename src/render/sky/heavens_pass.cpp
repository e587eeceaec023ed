#include "render/sky/heavens_pass.h"

#include "world/sky/direction_table.h"
#include "world/sky/stars.h"
#include "world/world.h"

#include <numbers>
#include <numeric>

namespace flyover {

HeavensPass::HeavensPass(const RenderContext& context)
    : context_(context), has_real_stars_(context.world.scene().sky.stars == StarCatalogue::real) {
    triangle_.set_indices({0, 1, 2});
}

void HeavensPass::draw(const SkyMoment& moment, float darkest_cd_m2, const LitView& lit,
                       const Targets& targets) {
    constexpr double brightest_star_lx = 8e-6;
    constexpr double brightest_milky_way_cd_m2 = 2e-3;
    const Heavens& heavens = moment.heavens;
    const View& view = lit.view;
    targets.color_and_depth.bind();
    gl::DrawState{.depth_test = GL_EQUAL, .blend = gl::Blend::add}.apply();

    // Stars are left out where none could change a pixel by a part in a thousand.
    const StarUniforms stars{
        .tangent_from_stars = heavens.tangent_from_stars,
        .galaxy_from_tangent = galaxy_from_stars() * glm::transpose(heavens.tangent_from_stars),
        .moon_disc = glm::dvec4(heavens.moon.direction, heavens.moon.angular_radius_rad)};
    if (brightest_star_lx > 2e-3 * darkest_cd_m2 * view.pixel_angle_rad * view.pixel_angle_rad) {
        load_stars();
        context_.use_program({"sky/stars.vert", "sky/stars.frag"}, {lit, stars});
        stars_.draw();
    }
    if (has_real_stars_ && brightest_milky_way_cd_m2 > 2e-3 * darkest_cd_m2) {
        context_.use_program({"common/fullscreen.vert", "sky/milky_way.frag"}, {lit, stars});
        triangle_.draw();
    }
    const glm::dvec3& sun = heavens.sun.direction;
    const glm::dvec3 pole = heavens.tangent_from_stars[2];
    if (view.sees(heavens.moon.direction, aureole_radius_rad)) {
        draw_disc(lit, heavens.moon, std::max(heavens.moon_illuminated, 0.005), *moment.air, pole, sun,
                  {{"MOON", ""}});
    }
    if (view.sees(heavens.sun.direction, aureole_radius_rad)) {
        // A sun that the scene has placed may stand on the celestial pole.
        const bool is_high = std::abs(heavens.sun.direction.y) > 0.5;
        draw_disc(lit, heavens.sun, 1, *moment.air, is_high ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), sun,
                  {});
    }
}

void HeavensPass::load_stars() {
    if (std::exchange(stars_are_loaded_, true)) {
        return;
    }
    std::vector<Star> corners;
    for (const Star& star : has_real_stars_ ? real_stars() : make_stars()) {
        corners.insert(corners.end(), 3, star);
    }
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0);
    stars_.set_vertices(corners);
    stars_.set_indices(indices);
}

void HeavensPass::draw_disc(const LitView& lit, const HeavenlyBody& body, double shining_share,
                            const Atmosphere& air, const glm::dvec3& pole, const glm::dvec3& sun,
                            const gl::Defines& variant) const {
    const glm::dvec3 right = glm::normalize(glm::cross(body.direction, pole));
    const double disc_sr = std::numbers::pi * body.angular_radius_rad * body.angular_radius_rad;
    // The aerosols along the ray send about this share of what they scatter into the aureole.
    constexpr double diffracted_share = 0.08;
    const double aerosol_depth = air.aerosol_extinction_per_m().g * air.aerosol_height_m() *
                                 std::exp(-lit.view.eye_m.y / air.aerosol_height_m()) /
                                 (std::max(body.direction.y, 0.0) + 0.03);
    const DiscUniforms disc{.disc_axes = glm::dmat3(right, glm::cross(right, body.direction), body.direction),
                            .disc_radius_rad = body.angular_radius_rad,
                            .disc_flattening = body.flattening,
                            .disc_aureole_lx =
                                body.illuminance_lx * diffracted_share * std::min(aerosol_depth, 3.0),
                            .disc_mean_cd_m2 = body.illuminance_lx / (disc_sr * shining_share),
                            .sun_direction = sun};
    context_.use_program({"sky/disc.vert", "sky/disc.frag"}, {lit, disc}, variant);
    triangle_.draw();
}

} // namespace flyover
