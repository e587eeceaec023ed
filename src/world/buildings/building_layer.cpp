#include "world/buildings/building_layer.h"

#include "world/buildings/building_mesh.h"
#include "world/tiles/noise.h"

namespace flyover {

namespace {

/// The ground is paved or trodden this far from a wall, and no tree stands within the second distance.
constexpr float apron_m = 1.4F;
constexpr float treeless_m = 4.5F;
constexpr glm::vec3 apron_albedo(0.2F, 0.192F, 0.175F);
/// How much sky a wall hides from the ground at its foot, in the units of `ShapeTile::shelter`.
constexpr float wall_shelter = 2.2F;
/// The light of windows and porches on the ground about a dwelling.
constexpr float spilt_light_lx = 0.7F;
/// Seen from far away and so from low down, a building is this much wall.
constexpr float distant_wall_share = 0.3F;

} // namespace

void BuildingLayer::paint(Cover& cover) const {
    const float spacing_m = cover.site.spacing_m;
    const float distant = land::ramp(1, 6, spacing_m);
    Stencil stencil(Lattice::of(cover.site.address));
    for (const Building* building : buildings_.touching(cover.site.address.bounds(1))) {
        const float shade_m = std::clamp(building->eave_m, treeless_m, 14.0F);
        const glm::vec3 albedo =
            glm::mix(building->roof.albedo, building->walls.albedo, distant * distant_wall_share);
        const float spilt_lx = building->walls.finish == finish_plain
                                   ? 0
                                   : spilt_light_lx * 2 * land::random_unit(0, 7, building->id);
        // Roof gardens have their trees mapped too.
        std::erase_if(cover.trees, [&](const Tree& tree) {
            return spacing_m == level_spacing_m(tree_level) &&
                   building->footprint.contains(stencil.lattice().first_m + glm::dvec2(tree.offset_m));
        });
        const bool is_coarse = spacing_m > 8;
        for (const auto& [i, share, inside_m] : stencil.fill(building->footprint, is_coarse ? 0 : shade_m)) {
            // A coarse sample holds the ground around the building too, which is about as large again.
            const float near = is_coarse ? share : land::ramp(-shade_m, 0, inside_m);
            cover.shelter.values()[i] +=
                wall_shelter * (is_coarse ? 0.5F * near : near * near * (1 - distant * share));
            cover.add_lamplight(i, spilt_lx * near * (is_coarse ? 2.0F : 1.0F));
            cover.clear_trees(i, is_coarse ? share : inside_m > -treeless_m ? 1.0F : 0.0F);
            if (!is_coarse && building->raised_m == 0) {
                cover.lay(i, (1 - distant) * land::saturate((inside_m + apron_m) / spacing_m + 0.5F),
                          apron_albedo, SurfaceClass::paved);
            }
            // Nearby its mesh hides this, and it must not show beside the walls.
            cover.lay(
                i,
                share * (is_coarse ? 1 : land::mix(land::saturate(inside_m / spacing_m - 0.5F), 1, distant)),
                albedo, SurfaceClass::building);
        }
    }
}

void BuildingLayer::add_solids(const Bounds& bounds, const GroundHeights& ground,
                               std::vector<Solid>& solids) const {
    for (const Building* building : buildings_.touching(bounds)) {
        solids.push_back(
            {&building->footprint, footing_of(*building, ground).eave_m + 0.6F * building->roof_m});
    }
}

void BuildingLayer::build(const StructureCell& cell, MeshBuilder& mesh) const {
    if (cell.is_for_small_things) {
        return;
    }
    for (const Building* building : buildings_.touching(cell.bounds)) {
        if (cell.owns(building->footprint.bounds.centre_m())) {
            build_building(*building, footing_of(*building, cell.ground), mesh);
        }
    }
}

} // namespace flyover
