#include "world/land/horizon.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "world/features/stencil.h"
#include "world/land/tile_pyramid.h"
#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <glm/trigonometric.hpp>

namespace flyover {
namespace {

constexpr int reach_samples = 64;
constexpr float tangent_steps = 4096;
constexpr float full_scale = 32'767;
/// On coarser levels a tree's shadow is shorter than a sample.
constexpr int coarsest_canopy_level = tree_level + 2;
constexpr int coarsest_solid_level = tree_level + 1;

/// The tops of whatever casts shadows, over a tile and the ground toward the light.
struct Skyline {
    static constexpr int size = tile_samples + reach_samples + 1;

    /// The tile's sample at the first value.
    glm::ivec2 first;
    std::vector<float> top_m = std::vector<float>(size * size);

    float* at(int column, int row) { return &top_m[(row - first.y) * size + column - first.x]; }
};

void copy_tops(const TilePyramid& tiles, const TileAddress& address, glm::ivec2 step, Skyline& skyline) {
    const TileAddress source{address.level, address.x + step.x, address.z + step.y};
    const auto shape = tiles.shape(source);
    const bool has_canopy =
        tiles.has_trees() && address.level >= tree_level && address.level <= coarsest_canopy_level;
    const auto cover = has_canopy ? tiles.cover(source) : nullptr;
    const glm::ivec2 corner = step * tile_cells;
    const glm::ivec2 first = glm::max(skyline.first - corner, 0);
    const glm::ivec2 last = glm::min(skyline.first + Skyline::size - 1 - corner, tile_cells);
    for (int row = first.y; row <= last.y; ++row) {
        float* tops_m = skyline.at(corner.x + first.x, corner.y + row);
        std::copy_n(shape->height_m()[row] + first.x, last.x - first.x + 1, tops_m);
        for (int column = first.x; has_canopy && column <= last.x; ++column) {
            tops_m[column - first.x] += cover->canopy[row][column] * (usual_tree_height_m / 255);
        }
    }
}

/// A crown shades as a solid with a ragged outline. A bare one is only its trunk and a few limbs.
void raise_crown(const Tree& tree, const glm::vec2& centre, float spacing_m, Skyline& skyline) {
    constexpr float limb_radius_m = 0.3F;
    const bool is_cone = tree.kind == TreeKind::spruce || tree.kind == TreeKind::larch;
    const auto raise = [&](const glm::vec2& middle, float radius_m, float height_m) {
        const float radius = std::max(radius_m / spacing_m, spacing_m > 1 ? 0.75F : 1.1F);
        const glm::ivec2 first = glm::max(glm::ivec2(glm::ceil(middle - radius)), skyline.first);
        const glm::ivec2 last =
            glm::min(glm::ivec2(glm::floor(middle + radius)), skyline.first + Skyline::size - 1);
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                const glm::vec2 offset = (glm::vec2(column, row) - middle) / radius;
                if (const float out = offset.x * offset.x + offset.y * offset.y; out < 1) {
                    const float profile =
                        is_cone ? 1 - 0.85F * std::sqrt(out) : 0.7F + 0.27F * std::sqrt(1 - out);
                    float& top_m = *skyline.at(column, row);
                    top_m = std::max(top_m, tree.foot_m + profile * height_m);
                }
            }
        }
    };
    const glm::vec2 outside =
        glm::abs(centre - glm::vec2(skyline.first) - 0.5F * Skyline::size) - 0.5F * Skyline::size;
    if ((std::max(outside.x, outside.y) - 1) * spacing_m > tree.radius_m) {
        return;
    }
    if (tree.is_bare && spacing_m > 1) {
        // Samples are too far apart for limbs, so a shorter shadow stands for a thinner one.
        raise(centre, limb_radius_m, tree.height_m / spacing_m);
        return;
    }
    const int lobes = spacing_m > 1 ? 0 : tree.is_bare ? 7 : 15;
    raise(centre, tree.is_bare ? limb_radius_m : (lobes > 0 && !is_cone ? 0.55F : 0.8F) * tree.radius_m,
          tree.height_m);
    for (int lobe = 0; lobe < lobes; ++lobe) {
        const auto random = [&](int use) { return land::random_unit(lobe, use + 30, tree.id); };
        const float turns = 0.382F * static_cast<float>(lobe) + 0.2F * random(0);
        const float out = 0.25F + 0.6F * (static_cast<float>(lobe) + random(1)) / static_cast<float>(lobes);
        const float width = tree.kind == TreeKind::palm ? 0.07F : 0.12F + 0.12F * random(2);
        raise(centre + glm::vec2(land::wave(turns), land::wave(turns + 0.25F)) *
                           (out * tree.radius_m * (tree.is_bare ? 0.55F : 1) / spacing_m),
              tree.is_bare ? limb_radius_m / 2 : width * tree.radius_m,
              (is_cone ? 1.15F - 1.1F * out : 0.95F + 0.15F * random(3) - 0.55F * out * out) * tree.height_m);
    }
}

void raise_trees(const TilePyramid& tiles, const TileAddress& address, Skyline& skyline) {
    constexpr double widest_crown_radius_m = 17;
    const auto spacing_m = static_cast<float>(address.spacing_m());
    const glm::ivec2 last = skyline.first + Skyline::size;
    const Bounds near =
        Bounds{address.position_m(skyline.first.x, skyline.first.y), address.position_m(last.x, last.y)}
            .grown(widest_crown_radius_m);
    const TileAddress least = TileAddress::containing(near.least_m, tree_level);
    const TileAddress most = TileAddress::containing(near.most_m, tree_level);
    for (int z = least.z; z <= most.z; ++z) {
        for (int x = least.x; x <= most.x; ++x) {
            const TileAddress wood{tree_level, x, z};
            const glm::vec2 corner(address.sample_at(wood.position_m(0, 0)));
            const auto cover = tiles.cover(wood);
            for (const Tree& tree : cover->trees) {
                raise_crown(tree, corner + tree.offset_m / spacing_m, spacing_m, skyline);
            }
        }
    }
}

/// Returns how far above the tile's surface the roofs are, at them and just beside them; empty if there are
/// none.
Plane raise_solids(const TilePyramid& tiles, const TileAddress& address, const Plane& surface_m,
                   Skyline& skyline) {
    // A roof is not as flat as its solid, and must not shade itself.
    constexpr float over_roof_m = 0.5F;
    Stencil casters({address.position_m(skyline.first.x, skyline.first.y), address.spacing_m(),
                     glm::ivec2(Skyline::size)});
    Stencil receivers(Lattice::of(address));
    Plane lift_m;
    for (const Solid& solid : tiles.solids(casters.lattice().bounds(), address.level)) {
        for (const Stencil::Filled& part : casters.fill(*solid.footprint)) {
            float& top_m = skyline.top_m[part.sample];
            top_m = std::max(top_m, land::mix(top_m, solid.top_m, part.share));
        }
        for (const Stencil::Filled& part :
             receivers.fill(*solid.footprint, 1.6 * address.spacing_m() + 0.6)) {
            if (lift_m.empty()) {
                lift_m = Plane(0);
            }
            lift_m.values()[part.sample] =
                std::max(lift_m(part.sample), solid.top_m + over_roof_m - surface_m(part.sample));
        }
    }
    return lift_m;
}

Skyline gather_skyline(const TilePyramid& tiles, const TileAddress& address, const glm::vec2& toward) {
    const glm::ivec2 side(toward.x < 0 ? -1 : 1, toward.y < 0 ? -1 : 1);
    Skyline skyline{glm::min(side, 0) * (reach_samples + 1)};
    for (const glm::ivec2 step : {side, glm::ivec2(side.x, 0), glm::ivec2(0, side.y), glm::ivec2(0)}) {
        copy_tops(tiles, address, step, skyline);
    }
    if (tiles.has_trees() && address.level < tree_level) {
        raise_trees(tiles, address, skyline);
    }
    return skyline;
}

struct Sighting {
    Plane tangent{-1};
    Plane nearness_per_m{0};
};

/// Raises a sighting from `eye_m` to whatever stands higher in the given steps along the light's major axis.
FLYOVER_VECTORISED void search_skyline(Skyline& skyline, const Plane& eye_m, glm::vec2 toward,
                                       float spacing_m, int first_step, int last_step, Sighting& best) {
    const glm::vec2 stride = toward / std::max(std::abs(toward.x), std::abs(toward.y));
    const int beside = std::abs(toward.x) > std::abs(toward.y)
                           ? (toward.y < 0 ? -Skyline::size : Skyline::size)
                           : (toward.x < 0 ? -1 : 1);
    for (int row = 0; row <= tile_cells; ++row) {
        const float* eyes_m = eye_m[row];
        float* tangents = best.tangent[row];
        float* nearnesses = best.nearness_per_m[row];
        for (int step = first_step; step <= last_step; ++step) {
            const glm::vec2 offset = stride * static_cast<float>(step);
            const glm::ivec2 whole(offset);
            const float share = std::abs(offset.x - whole.x) + std::abs(offset.y - whole.y);
            const float distance_m = glm::length(offset) * spacing_m;
            const float nearness = 1 / distance_m;
            const float drop_m = distance_m * distance_m / static_cast<float>(2 * earth_radius_m);
            const float* tops_m = skyline.at(whole.x, row + whole.y);
#pragma omp simd
            for (int i = 0; i <= tile_cells; ++i) {
                const float tangent =
                    (land::mix(tops_m[i], tops_m[i + beside], share) - drop_m - eyes_m[i]) * nearness;
                const float before = tangents[i];
                const float nearness_before = nearnesses[i];
                tangents[i] = land::at_least(tangent, before);
                nearnesses[i] = tangent > before ? nearness : nearness_before;
            }
        }
    }
}

inline Plane surface_of(const ShapeTile& shape) {
    const Plane water_m = shape.water_levels_m();
    return per_place([&](int x, int z) { return land::at_least(shape.height_m()[z][x], water_m[z][x]); });
}

inline Plane scaled(const Layer<std::int16_t>& steps, float scale) {
    return per_sample([&, scale](int i) { return steps(i) * scale; });
}

template <typename Function>
Layer<std::int16_t> to_steps(const Function& value) {
    Layer<std::int16_t> layer(0);
    std::int16_t* steps = layer[0];
#pragma omp simd
    for (int i = 0; i < tile_samples * tile_samples; ++i) {
        steps[i] = static_cast<std::int16_t>(
            land::nearest_whole(land::at_most(land::at_least(value(i), -full_scale), full_scale)));
    }
    return layer;
}

/// The parent's far skyline, as seen from this tile's own surface.
FLYOVER_VECTORISED Sighting inherit_sighting(const HorizonTile& parent, const ShapeTile& parent_shape,
                                             const TileAddress& address, const Plane& surface_m) {
    const auto nearest_m = static_cast<float>(reach_samples * address.spacing_m());
    Sighting far{upsample(scaled(parent.far_tangent, 1 / tangent_steps), address),
                 upsample(scaled(parent.far_nearness, 1 / (full_scale * nearest_m)), address)};
    const Plane parent_surface_m = upsample(surface_of(parent_shape), address);
    far.tangent = per_sample(
        [&](int i) { return far.tangent(i) - (surface_m(i) - parent_surface_m(i)) * far.nearness_per_m(i); });
    return far;
}

/// The skyline from some height above the surface.
FLYOVER_VECTORISED Layer<std::int16_t> skyline_sines(Skyline& skyline, const Plane& surface_m,
                                                     const Plane& lift_m, const Sighting& far,
                                                     const glm::vec2& toward, float spacing_m) {
    Sighting near;
    search_skyline(skyline, per_sample([&](int i) { return surface_m(i) + lift_m(i); }), toward, spacing_m, 1,
                   reach_samples / 2, near);
    return to_steps([&](int i) {
        const float tangent =
            land::at_least(near.tangent(i), far.tangent(i) - lift_m(i) * far.nearness_per_m(i));
        return full_scale * tangent / std::sqrt(1 + tangent * tangent);
    });
}

FLYOVER_VECTORISED void keep_for_children(const Sighting& far, float nearest_far_m, HorizonTile& tile) {
    tile.far_tangent = to_steps([&](int i) { return far.tangent(i) * tangent_steps; });
    tile.far_nearness =
        to_steps([&, nearest_far_m](int i) { return far.nearness_per_m(i) * nearest_far_m * full_scale; });
}

} // namespace

HorizonTile bake_horizon(const TilePyramid& tiles, const TileAddress& address, int azimuth_deg,
                         const HorizonTile* parent) {
    const float azimuth_rad = glm::radians(static_cast<float>(azimuth_deg + skyline_azimuth_offset_deg));
    const glm::vec2 toward(std::sin(azimuth_rad), -std::cos(azimuth_rad));
    const auto spacing_m = static_cast<float>(address.spacing_m());
    Skyline skyline = gather_skyline(tiles, address, toward);
    const Plane surface_m = surface_of(*tiles.shape(address));
    // Where the tile shows tree tops, it is they that must see the light.
    const auto cover =
        tiles.has_trees() && address.level <= coarsest_canopy_level ? tiles.cover(address) : nullptr;
    const StageTimer timer("shadow tiles");
    const Plane lift_m =
        cover ? per_sample([&](int i) { return cover->canopy(i) * (1.15F * usual_tree_height_m / 255); })
              : Plane(0);

    const Plane roofs_m =
        address.level <= coarsest_solid_level ? raise_solids(tiles, address, surface_m, skyline) : Plane();

    Sighting far = parent != nullptr
                       ? inherit_sighting(*parent, *tiles.shape(address.parent()), address, surface_m)
                       : Sighting();
    search_skyline(skyline, surface_m, toward, spacing_m, reach_samples / 2 + 1, reach_samples, far);
    HorizonTile tile{skyline_sines(skyline, surface_m, lift_m, far, toward, spacing_m)};
    if (!roofs_m.empty()) {
        tile.roof_sine = skyline_sines(skyline, surface_m, roofs_m, far, toward, spacing_m);
    }
    keep_for_children(far, spacing_m * reach_samples / 2, tile);
    return tile;
}

} // namespace flyover
