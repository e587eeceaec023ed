#pragma once

#include "scene/position.h"
#include "world/earth/normals.h"
#include "world/features/lake.h"

#include <glm/vec3.hpp>

#include <memory>

namespace flyover {

struct Scene;
struct Landscape;
struct MapFacts;
class TilePyramid;

/// The land and the still level of the water: the same surface that is drawn. Safe from any thread.
///
/// A query names how finely it needs the surface. Each level of detail is baked a tile of 128 samples at a
/// time, so a long path or a wide search should ask for 16 m or coarser.
class Ground {
public:
    static constexpr double finest_query_m = 1;

    /// `default_origin` applies when neither the scene nor a DEM says where the world is. A map is read as
    /// far as could be seen from the scene's keys and from `route`.
    explicit Ground(const Scene& scene, const GeoPoint& default_origin = {46, 8},
                    const std::vector<GeoPoint>& route = {});
    ~Ground();

    /// The latitude and longitude of the world's origin.
    const GeoPoint& origin() const { return origin_; }
    bool has_land() const { return tiles_ != nullptr; }
    /// The climate of the origin, if the scene is of a real place.
    const std::optional<Normals>& normals() const { return normals_; }
    /// Where the scene's DEM or heightmap lies, if it has one.
    std::optional<Bounds> data_bounds() const { return data_bounds_; }

    /// The height of the land or sea bed; 0 in a scene with no land.
    double land_height_m(const glm::dvec2& xz_m, double spacing_m = finest_query_m) const;
    /// The height of the land or of the water on it, whichever is higher: what `agl` counts from.
    double surface_height_m(const glm::dvec2& xz_m, double spacing_m = finest_query_m) const;
    /// The same, or the top of any building or bridge within a distance: what a camera must clear.
    double top_height_m(const glm::dvec2& xz_m, double spacing_m, double within_m) const;
    /// The same for one who travels on the ground in some direction, and so takes the bridges that lead that
    /// way.
    double way_height_m(const glm::dvec2& xz_m, const glm::dvec2& direction, double spacing_m) const;
    /// World coordinates, with latitudes and `agl` resolved.
    glm::dvec3 resolve(const Position& position) const;
    /// The share of a distant light that the land lets through to a point. `direction` is in its tangent
    /// frame.
    double key_light_at(const glm::dvec3& position_m, const glm::dvec3& direction) const;
    /// Every open lake that may lie in a rectangle, procedural ones included. It keeps its address while
    /// held.
    std::vector<std::shared_ptr<const Lake>> lakes_within(const Bounds& bounds) const;
    /// How far the sea reaches, where some land below its level is dry; else null.
    const std::shared_ptr<const Lake>& sea_reach() const { return sea_reach_; }
    /// Null in a scene with no map.
    const MapFacts* map_facts() const;
    /// These two only if `has_land`.
    const Landscape& landscape() const { return *landscape_; }
    const TilePyramid& tiles() const { return *tiles_; }

private:
    GeoPoint origin_;
    std::optional<Normals> normals_;
    std::optional<double> sea_level_m_;
    std::optional<Bounds> data_bounds_;
    std::shared_ptr<const Lake> sea_reach_;
    std::shared_ptr<const Landscape> landscape_;
    std::shared_ptr<TilePyramid> tiles_;
};

} // namespace flyover
