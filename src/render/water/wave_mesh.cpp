#include "render/water/wave_mesh.h"

#include "world/space/sphere.h"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

namespace flyover {
namespace {

constexpr int wave_patch_cells = 8;

} // namespace

WaveMesh::WaveMesh(const RenderContext& context, double sea_level_m, double significant_height_m)
    : context_(context), sea_level_m_(sea_level_m), significant_height_m_(significant_height_m),
      patch_({2}, {2}) {
    constexpr std::uint32_t side = wave_patch_cells + 1;
    std::vector<glm::vec2> corners;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < side * side; ++index) {
        corners.emplace_back(index / side, index % side);
        if (index / side < wave_patch_cells && index % side < wave_patch_cells) {
            indices.insert(indices.end(),
                           {index, index + 1, index + side, index + 1, index + side + 1, index + side});
        }
    }
    patch_.set_vertices(corners);
    patch_.set_indices(indices);
}

double WaveMesh::strength(const View& view) const {
    const double height_px = significant_height_m_ / (view.eye_m.y - sea_level_m_) / view.pixel_angle_rad;
    return view.purpose == ViewPurpose::picture ? glm::smoothstep(20.0, 32.0, height_px) : 0;
}

double WaveMesh::cell_angle_rad(const View& view) const {
    const double cell_px = by_quality(context_.quality, 20, 13, 7);
    return std::clamp(cell_px * view.pixel_angle_rad, 0.004, 0.03);
}

WaveMesh::Rings WaveMesh::rings_for(const View& view) const {
    const double height_m = view.eye_m.y - sea_level_m_;
    const int sectors =
        wave_patch_cells *
        static_cast<int>(std::ceil(glm::two_pi<double>() / cell_angle_rad(view) / wave_patch_cells));
    // Farther out the waves are under a pixel high, or shorter than a cell. The horizon is left to the
    // sphere.
    const double reach_m = std::min({significant_height_m_ / view.pixel_angle_rad,
                                     40 * significant_height_m_ / cell_angle_rad(view) + 4 * height_m,
                                     0.7 * std::sqrt(2 * earth_radius_m * height_m)});
    return {std::max(height_m, significant_height_m_ / 2), glm::two_pi<double>() / sectors, sectors, reach_m};
}

std::vector<glm::vec2> WaveMesh::patches_seen(const View& view, const Rings& rings) const {
    std::vector<glm::vec2> patches;
    const double patch_rad = wave_patch_cells * rings.step_rad;
    for (int ring = 0; rings.scale_m * std::sinh(ring * rings.step_rad) < rings.reach_m;
         ring += wave_patch_cells) {
        const double middle = ring * rings.step_rad + patch_rad / 2;
        const double radius_m = rings.scale_m * std::sinh(middle);
        const double down_m = view.eye_m.y - sea_level_m_ + radius_m * radius_m / (2 * earth_radius_m);
        const double bound_m = rings.scale_m * std::cosh(middle) * patch_rad + 1.5 * significant_height_m_;
        for (int sector = 0; sector < rings.sectors; sector += wave_patch_cells) {
            const double angle_rad = sector * rings.step_rad + patch_rad / 2;
            if (view.sees({radius_m * std::cos(angle_rad), -down_m, radius_m * std::sin(angle_rad)},
                          bound_m)) {
                patches.emplace_back(ring, sector);
            }
        }
    }
    return patches;
}

WaveMeshUniforms WaveMesh::draw(const View& view, const gl::Uniforms& surface, const gl::Defines& variant) {
    const PassTimer timer("wave mesh");
    const DepthTestedTarget& target = targets_.at(view.size_px());
    const Rings rings = rings_for(view);
    const WaveMeshUniforms mesh{.mesh_rings =
                                    glm::vec4(rings.scale_m, rings.step_rad, rings.sectors, rings.reach_m),
                                .mesh_strength = strength(view),
                                .wave_mesh_seen = target.texture};
    target.framebuffer.clear();
    if (const std::vector<glm::vec2> patches = patches_seen(view, rings); !patches.empty()) {
        target.framebuffer.bind();
        gl::DrawState{.depth_test = GL_GREATER, .write_depth = true}.apply();
        context_.use_program({"water/mesh.vert", "water/mesh.frag"}, {surface, mesh}, variant);
        patch_.set_instances(patches);
        patch_.draw(static_cast<int>(patches.size()));
    }
    return mesh;
}

} // namespace flyover
