#include "world/buildings/styles.h"

#include "world/tiles/noise.h"

#include <map>

namespace flyover {

namespace {

using Albedos = std::vector<glm::vec3>;

/// The ways of building in one part of the world. A colour that is listed twice is twice as common.
struct Region {
    float pitch;
    float hipped_share;
    Albedos walls;
    Albedos roofs;
};

constexpr glm::vec3 white_render(0.6F, 0.58F, 0.53F);
constexpr glm::vec3 cream_render(0.53F, 0.48F, 0.38F);
constexpr glm::vec3 grey_render(0.4F, 0.39F, 0.37F);
constexpr glm::vec3 ochre_render(0.5F, 0.39F, 0.25F);
constexpr glm::vec3 pink_render(0.52F, 0.38F, 0.31F);
constexpr glm::vec3 brick_wall(0.24F, 0.115F, 0.075F);
constexpr glm::vec3 stone_wall(0.29F, 0.25F, 0.2F);
constexpr glm::vec3 timber_wall(0.115F, 0.088F, 0.066F);
constexpr glm::vec3 glass_wall(0.11F, 0.15F, 0.18F);
constexpr glm::vec3 red_tiles(0.195F, 0.095F, 0.066F);
constexpr glm::vec3 brown_tiles(0.11F, 0.078F, 0.062F);
constexpr glm::vec3 pale_tiles(0.3F, 0.17F, 0.115F);
constexpr glm::vec3 dark_slate(0.066F, 0.066F, 0.07F);
constexpr glm::vec3 grey_sheet(0.17F, 0.172F, 0.175F);
constexpr glm::vec3 green_copper(0.16F, 0.29F, 0.24F);

const Region temperate_region{
    0.62F,
    0.2F,
    {white_render, white_render, white_render, cream_render, cream_render, grey_render, grey_render,
     ochre_render},
    {red_tiles, red_tiles, brown_tiles, brown_tiles, dark_slate, dark_slate, grey_sheet}};
const Region northern_region{
    0.55F,
    0.3F,
    {white_render, cream_render, ochre_render, grey_render, brick_wall, brick_wall, pink_render},
    {dark_slate, dark_slate, grey_sheet, grey_sheet, red_tiles, brown_tiles, green_copper}};
const Region southern_region{
    0.36F,
    0.7F,
    {white_render, white_render, cream_render, cream_render, ochre_render, pink_render},
    {pale_tiles, pale_tiles, pale_tiles, red_tiles}};
const Region mountain_region{0.5F,
                             0.25F,
                             {stone_wall, stone_wall, cream_render, white_render, grey_render, timber_wall},
                             {dark_slate, dark_slate, dark_slate, grey_sheet, brown_tiles}};
const Albedos flat_roofs{{0.24F, 0.235F, 0.22F}, {0.17F, 0.168F, 0.16F}, {0.33F, 0.32F, 0.295F},
                         {0.1F, 0.1F, 0.105F},   {0.22F, 0.195F, 0.16F}, {0.45F, 0.45F, 0.44F}};
const Albedos hall_walls{{0.5F, 0.51F, 0.52F}, grey_render, white_render, {0.2F, 0.22F, 0.25F}};

bool is_in_city(const BuildingSetting& setting) {
    constexpr float least_built_share = 0.27F;
    return setting.built_share > least_built_share;
}

const Region& region_of(const BuildingSetting& setting) {
    const double latitude_deg = std::abs(setting.latitude_deg);
    if (setting.altitude_m > 900 && latitude_deg > 35) {
        return mountain_region;
    }
    return latitude_deg < 45 ? southern_region : latitude_deg > 52 ? northern_region : temperate_region;
}

struct BuildingKind {
    /// Any of these as the value of `building` chooses it.
    std::string_view values;
    glm::vec2 storeys;
    float flat_share;
    int finish;
    /// Null for the region's.
    const Albedos* walls = nullptr;
};

const Albedos timber_walls{timber_wall, timber_wall, stone_wall, grey_render};
const BuildingKind shed_kind{
    " shed garage garages hut cabin carport roof kiosk service allotment_house toilets ruins ",
    {0.8F, 1},
    0.45F,
    finish_plain,
    &timber_walls};
const BuildingKind house_kind{" house detached semidetached_house terrace bungalow farm villa chalet ",
                              {1.4F, 2.3F},
                              0.1F,
                              finish_house_wall};
const BuildingKind block_kind{
    " apartments residential hotel dormitory ", {2.8F, 4.2F}, 0.4F, finish_block_wall};
const BuildingKind city_kind{"", {4.2F, 6.4F}, 0.4F, finish_house_wall};
const BuildingKind hall_kind{" industrial warehouse retail supermarket hangar sports_hall sports_centre "
                             "manufacture greenhouse transportation parking ",
                             {2, 3},
                             0.85F,
                             finish_hall_wall,
                             &hall_walls};
const BuildingKind church_kind{" church cathedral chapel ", {2.6F, 3.6F}, 0, finish_church_wall};
const BuildingKind tower_kind{
    " tower silo storage_tank water_tower ", {4, 7}, 0.6F, finish_plain, &hall_walls};
const BuildingKind barn_kind{
    " barn stable cowshed farm_auxiliary ", {1.3F, 1.8F}, 0, finish_plain, &timber_walls};
const BuildingKind office_kind{" office commercial school hospital university public civic government ",
                               {2.6F, 4.2F},
                               0.75F,
                               finish_office_wall};

const BuildingKind& kind_of(const Tags& tags, double footprint_m2, float storeys,
                            const BuildingSetting& setting) {
    const std::string value =
        " " +
        std::string(tags.match("amenity=place_of_worship")          ? "church"
                    : tags.has("man_made") && !tags.has("building") ? "tower"
                                                                    : tags["building"]) +
        " ";
    for (const BuildingKind* kind : {&shed_kind, &house_kind, &block_kind, &hall_kind, &church_kind,
                                     &tower_kind, &barn_kind, &office_kind}) {
        if (kind->values.find(value) != std::string_view::npos) {
            return *kind;
        }
    }
    if (storeys >= 7) {
        return block_kind;
    }
    if (footprint_m2 < 38) {
        return storeys > 2 ? tower_kind : shed_kind;
    }
    if (footprint_m2 > (is_in_city(setting) ? 4000 : 900) && storeys < 3) {
        return hall_kind;
    }
    if (setting.built_share < 0.012F && footprint_m2 > 200) {
        return barn_kind;
    }
    return is_in_city(setting) && footprint_m2 > 90 ? city_kind
           : footprint_m2 > 300                     ? block_kind
                                                    : house_kind;
}

std::optional<glm::vec3> material_albedo(std::string_view material) {
    static const std::map<std::string_view, glm::vec3> albedos{{"brick", brick_wall},
                                                               {"concrete", grey_render},
                                                               {"copper", green_copper},
                                                               {"glass", glass_wall},
                                                               {"grass", {0.09F, 0.11F, 0.045F}},
                                                               {"metal", grey_sheet},
                                                               {"plaster", white_render},
                                                               {"roof_tiles", red_tiles},
                                                               {"sandstone", cream_render},
                                                               {"slate", dark_slate},
                                                               {"stone", stone_wall},
                                                               {"tar_paper", dark_slate},
                                                               {"wood", timber_wall}};
    const auto found = albedos.find(material);
    return found != albedos.end() ? std::optional(found->second) : std::nullopt;
}

/// Mappers pick colours from a screen, which are brighter and purer than any wall.
std::optional<glm::vec3> tagged_albedo(const Tags& tags, const std::string& part) {
    if (const std::optional<glm::vec3> color = tags.color(part + ":colour")) {
        return 0.015F + 0.7F * glm::mix(*color, glm::vec3((color->r + color->g + color->b) / 3), 0.25F);
    }
    return material_albedo(tags[part + ":material"]);
}

} // namespace

BuildingStyle style_of(const Tags& tags, double footprint_m2, std::optional<float> storeys,
                       std::optional<RoofShape> roof_shape, const BuildingSetting& setting,
                       std::uint32_t id) {
    const auto random = [id](int use) { return land::random_unit(use, 0, id); };
    const auto one_of = [&](const Albedos& albedos, int use) {
        return albedos[land::hash(use, 1, id) % albedos.size()] * (0.82F + 0.3F * random(use));
    };
    const Region& region = region_of(setting);
    const BuildingKind& kind = kind_of(tags, footprint_m2, storeys.value_or(0), setting);
    const bool has_floors = kind.finish == finish_house_wall || kind.finish == finish_block_wall ||
                            kind.finish == finish_office_wall;
    const glm::vec2 range =
        has_floors && &kind != &house_kind && is_in_city(setting) ? city_kind.storeys : kind.storeys;
    const float guessed = has_floors && setting.storeys_nearby
                              ? std::min(*setting.storeys_nearby, 10.0F) * (0.85F + 0.3F * random(0))
                              : glm::mix(range.x, range.y, random(0));
    const bool is_flat = random(1) < kind.flat_share || storeys.value_or(guessed) > 7.5F ||
                         (footprint_m2 > 2500 && &kind != &church_kind) || setting.whole != nullptr;

    BuildingStyle style{.eave_m = 3 * guessed * (&kind == &church_kind && footprint_m2 < 150 ? 0.5F : 1),
                        .roof_shape = roof_shape.value_or(is_flat                ? RoofShape::flat
                                                          : &kind == &tower_kind ? RoofShape::pyramidal
                                                          : has_floors && random(2) < region.hipped_share
                                                              ? RoofShape::hipped
                                                              : RoofShape::gabled),
                        .pitch = (&kind == &church_kind ? 1.6F
                                  : &kind == &hall_kind ? 0.35F
                                                        : 1) *
                                 region.pitch * (0.8F + 0.45F * random(3)),
                        .walls = {one_of(kind.walls != nullptr ? *kind.walls : region.walls, 4),
                                  tags.match("building:material=glass") ? finish_office_wall : kind.finish},
                        .has_steeple = &kind == &church_kind && !storeys};
    style.roof = style.roof_shape == RoofShape::flat || &kind == &hall_kind
                     ? FaceLook{one_of(flat_roofs, 5), finish_flat_roof}
                     : FaceLook{one_of(region.roofs, 5), finish_tiles};
    if (setting.whole != nullptr) {
        style.eave_m = setting.whole->eave_m;
        style.walls = setting.whole->walls;
        style.roof.albedo =
            style.roof.finish == setting.whole->roof.finish ? setting.whole->roof.albedo : style.roof.albedo;
    }
    style.walls.albedo = tagged_albedo(tags, "building").value_or(style.walls.albedo);
    style.roof.albedo = tagged_albedo(tags, "roof").value_or(style.roof.albedo);
    return style;
}

} // namespace flyover
