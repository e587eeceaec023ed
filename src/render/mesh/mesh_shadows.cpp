#include "render/mesh/mesh_shadows.h"

#include "world/space/sphere.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>

namespace flyover {
namespace {

/// Room round an instance for its shadow to blur into.
constexpr double shadow_tile_margin = 1.25;
constexpr int coarsest_cover_side = 16;

int shadow_map_side(Quality quality, int tile_count) {
    return by_quality(quality, 512, 1024, 2048) / (tile_count > 3 ? 2 : 1);
}

/// Gonzalez's farthest-point clustering, across the light. The first point, which is the aircraft if there
/// is one, keeps a cluster to itself.
std::vector<int> cluster_across_light(const std::vector<glm::dvec3>& points_m, int cluster_count) {
    std::vector<int> clusters(points_m.size(), 0);
    std::vector<double> distances_m(points_m.size(), std::numeric_limits<double>::infinity());
    distances_m[0] = -1;
    for (int cluster = 1; cluster < cluster_count; ++cluster) {
        const auto seed = std::ranges::max_element(distances_m) - distances_m.begin();
        for (std::size_t index = 0; index < points_m.size(); ++index) {
            const double distance_m = glm::length(glm::dvec2(points_m[index] - points_m[seed]));
            if (distance_m < distances_m[index]) {
                distances_m[index] = distance_m;
                clusters[index] = cluster;
            }
        }
        clusters[seed] = cluster;
        distances_m[seed] = -1;
    }
    return clusters;
}

/// A GPU may be able to filter depths only as comparisons.
void set_comparing(const gl::Texture& depth, bool compares) {
    glTextureParameteri(depth.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glTextureParameteri(depth.name(), GL_TEXTURE_COMPARE_MODE,
                        compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTextureParameteri(depth.name(), filter, compares ? GL_LINEAR : GL_NEAREST);
    }
}

} // namespace

glm::dmat4 MeshShadows::Tile::from_light() const {
    const glm::dvec3 size_m(half_width_m, half_width_m, depth_range_m.y - depth_range_m.x);
    return glm::translate(glm::scale(glm::dmat4(1), 1.0 / size_m),
                          -glm::dvec3(centre_m.x, centre_m.y, depth_range_m.x));
}

MeshShadows::MeshShadows(const RenderContext& context, const std::vector<DrawnInstance>& instances)
    : context_(context), instances_(instances), tiles_(context.features.mesh_shadow_tiles),
      tile_of_instance_(instances.size(), 0) {
    const int tile_count = static_cast<int>(tiles_.size());
    const int side = shadow_map_side(context.quality, tile_count);
    const int level_count = static_cast<int>(std::bit_width<unsigned>(side / 2 / coarsest_cover_side));
    cover_ = gl::Texture({.format = GL_RG32F,
                          .width = side / 2,
                          .height = side / 2,
                          .depth = tile_count,
                          .target = GL_TEXTURE_2D_ARRAY,
                          .mip_levels = level_count});
    for (Tile& tile : tiles_) {
        tile.depth = gl::Texture({.format = GL_DEPTH_COMPONENT32F, .width = side, .height = side});
        set_comparing(tile.depth, true);
        tile.depth_target = gl::Framebuffer({}, &tile.depth);
    }
    for (int level = 1; level <= level_count; ++level) {
        cover_levels_.emplace_back(glm::ivec2(side >> level), GL_RG32F);
    }
}

void MeshShadows::draw(const KeyLight& key, double time_s) {
    const PassTimer timer("mesh shadows");
    // The sun and moon never stand due north on the horizon's plane for long, so these axes seldom jump.
    const glm::dvec3 aside = std::abs(key.direction.z) < 0.999 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
    light_from_planet_ = glm::lookAt(glm::dvec3(0), -key.direction, aside);
    light_radius_rad_ = key.angular_radius_rad;
    std::vector<glm::dvec3> centres_m;
    for (const DrawnInstance& instance : instances_) {
        centres_m.push_back(light_from_planet_ * instance.centre_m());
    }
    fit_tiles(centres_m);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.5F, 0);
    for (Tile& tile : tiles_) {
        draw_depth(tile, centres_m, time_s);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    draw_cover();
}

void MeshShadows::fit_tiles(const std::vector<glm::dvec3>& centres_m) {
    tile_of_instance_ = cluster_across_light(centres_m, static_cast<int>(tiles_.size()));
    std::vector<Box> boxes(tiles_.size());
    for (std::size_t index = 0; index < instances_.size(); ++index) {
        boxes[tile_of_instance_[index]].include(centres_m[index] - instances_[index].radius_m());
        boxes[tile_of_instance_[index]].include(centres_m[index] + instances_[index].radius_m());
    }
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        const Box& box = boxes[index];
        tiles_[index].centre_m = box.centre();
        tiles_[index].half_width_m =
            shadow_tile_margin * std::max(box.most.x - box.least.x, box.most.y - box.least.y) / 2;
    }
}

void MeshShadows::draw_depth(Tile& tile, const std::vector<glm::dvec3>& centres_m, double time_s) {
    std::vector<const DrawnInstance*> casters;
    Box reach;
    for (std::size_t index = 0; index < instances_.size(); ++index) {
        const glm::dvec3 apart_m = glm::abs(centres_m[index] - tile.centre_m);
        const double radius_m = instances_[index].radius_m();
        if (std::max(apart_m.x, apart_m.y) < tile.half_width_m + radius_m) {
            casters.push_back(&instances_[index]);
            reach.include(centres_m[index] - shadow_tile_margin * radius_m);
            reach.include(centres_m[index] + shadow_tile_margin * radius_m);
        }
    }
    tile.depth_range_m = {reach.least.z, reach.most.z};
    tile.depth_target.clear();
    tile.depth_target.bind();
    gl::DrawState{.depth_test = GL_GREATER, .write_depth = true}.apply();
    for (const DrawnInstance* caster : casters) {
        const glm::dmat4 clip_from_body =
            tile.from_light() * glm::dmat4(light_from_planet_) * caster->planet_from_body;
        for (const Batch& batch : caster->batches) {
            const bool is_glass = batch.material.type == MaterialType::glass;
            // A wire under half a texel wide would cast a row of crawling dashes.
            const bool is_too_thin = batch.wire_width_m < tile.half_width_m / tile.depth.width();
            if (!is_too_thin && !(is_glass && batch.material.thin)) {
                const PlacementUniforms placement{.clip_from_mesh =
                                                      batch.frame_from_mesh(clip_from_body, time_s),
                                                  .tangent_from_mesh = glm::mat4(1)};
                batch.draw_outline(context_, placement,
                                   is_glass ? gl::Defines{{"FOR_HALF_SHADOW", ""}} : gl::Defines{}, 0.5);
            }
        }
    }
}

void MeshShadows::draw_cover() {
    for (int index = 0; index < std::ssize(tiles_); ++index) {
        const gl::Texture* finer = &tiles_[index].depth;
        set_comparing(tiles_[index].depth, false);
        for (int level = 0; const auto& [texture, target] : cover_levels_) {
            context_.draw_fullscreen(level == 0 ? "mesh/cover_from_depth.frag" : "mesh/cover_halved.frag",
                                     target, CoverLevelUniforms{finer});
            cover_.copy_from(texture, index, level++);
            finer = &texture;
        }
        set_comparing(tiles_[index].depth, true);
    }
}

glm::dmat4 MeshShadows::light_from_tangent(const View& view) const {
    return glm::translate(glm::dmat4(light_from_planet_), planet_from_world(view.eye_m)) *
           glm::dmat4(planet_from_tangent(xz(view.eye_m)));
}

OccluderUniforms MeshShadows::occluders(const View& view, const DrawnInstance* receiver) const {
    const glm::dvec3 place_m = receiver != nullptr ? receiver->centre_m() : planet_from_world(view.eye_m);
    std::vector<const DrawnInstance*> others;
    for (const DrawnInstance& instance : instances_) {
        // From close by, something far larger, such as a floor, is nothing like a ball.
        if (receiver == nullptr ||
            (&instance != receiver && instance.radius_m() < 4 * receiver->radius_m())) {
            others.push_back(&instance);
        }
    }
    const std::size_t count = std::min(others.size(), tiles_.size());
    std::ranges::partial_sort(others, others.begin() + static_cast<int>(count), {},
                              [&](const DrawnInstance* instance) {
                                  return glm::distance(instance->centre_m(), place_m) /
                                         (instance->instance.occluder.radius_m + 1e-9);
                              });
    std::vector<glm::vec4> balls(tiles_.size(), glm::vec4(0));
    std::vector<float> spreads_m2(tiles_.size(), 1);
    for (std::size_t index = 0; index < count; ++index) {
        const DrawnInstance& instance = *others[index];
        const double radius_m2 = std::pow(instance.instance.occluder.radius_m, 2);
        balls[index] = {glm::dvec3(instance.tangent_from_body(view.eye_m) *
                                   glm::dvec4(instance.instance.occluder.centre_m, 1)),
                        radius_m2};
        spreads_m2[index] =
            static_cast<float>(radius_m2 * std::max(1 - radius_m2 / std::pow(instance.radius_m(), 2), 0.0));
    }
    return {.mesh_occluders = balls, .mesh_occluder_spreads_m2 = spreads_m2};
}

MeshShade MeshShadows::on_ground(const View& view) const {
    const glm::dmat4 to_light = light_from_tangent(view);
    // No point lies in a tile of negative width.
    std::vector<glm::vec4> squares(tiles_.size(), {0, 0, 0, -1});
    std::vector<glm::vec4> ranges(tiles_.size(), {0, 1, 0, 0});
    for (std::size_t index = 0; view.purpose != ViewPurpose::probe && index < tiles_.size(); ++index) {
        const Tile& tile = tiles_[index];
        squares[index] = glm::vec4(tile.centre_m - glm::dvec3(to_light[3]), tile.half_width_m);
        ranges[index] = glm::vec4(tile.depth_range_m - to_light[3].z, 0, 0);
    }
    return {{.mesh_cover = cover_,
             .mesh_cover_width = cover_.width(),
             .mesh_light_from_tangent = glm::dmat3(to_light),
             .mesh_light_radius_rad = light_radius_rad_,
             .mesh_tile_squares_m = squares,
             .mesh_tile_depths_m = ranges},
            occluders(view, nullptr)};
}

SelfShadowUniforms MeshShadows::on_instance(const View& view, int instance) const {
    const Tile& tile = tiles_[tile_of_instance_[instance]];
    // For a probe every point is nearer the light than anything in the map.
    const glm::dmat4 above_all(glm::dvec4(0), glm::dvec4(0), glm::dvec4(0), {0, 0, 1, 1});
    return {.shadow_map = tile.depth,
            .shadow_from_tangent =
                view.purpose == ViewPurpose::probe ? above_all : tile.from_light() * light_from_tangent(view),
            .shadow_texel_m = 2 * tile.half_width_m / tile.depth.width()};
}

} // namespace flyover
