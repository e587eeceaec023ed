#include "world/structures/mesh_builder.h"

#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <map>
#include <numeric>
#include <utility>

namespace flyover {

namespace {

float packed_bytes(const glm::vec3& shares) {
    const glm::ivec3 bytes(glm::clamp(shares, 0.0F, 1.0F) * 255.0F + 0.5F);
    return static_cast<float>(bytes.x | bytes.y << 8 | bytes.z << 16);
}

} // namespace

void MeshBuilder::begin(const Thing& thing) {
    thing_ = thing;
    thing_.size_m = std::min(thing.size_m, largest_structure_m);
    mesh_.things.emplace_back(thing_.size_m, mesh_.indices.size());
}

void MeshBuilder::add_face(std::initializer_list<glm::dvec3> corners_m, const glm::dvec3& outward,
                           const FaceLook& look, const MapToUv& uv) {
    const glm::dvec3* corners = corners_m.begin();
    glm::dvec3 normal(0);
    for (std::size_t index = 2; index < corners_m.size(); ++index) {
        normal += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    if (!(glm::length(normal) > 1e-4)) {
        return;
    }
    const bool is_reversed = glm::dot(normal, outward) < 0;
    normal = glm::normalize(is_reversed ? -normal : normal);
    const glm::dvec3 level = glm::normalize(glm::dvec3(-normal.z + 1e-9, 0, normal.x));
    const glm::dvec3 uphill = glm::cross(level, normal);
    const glm::dvec3 origin_m = at_height(mesh_.origin_m, 0);
    const int kinds = look.finish + 16 * static_cast<int>(thing_.kind);
    const glm::vec4 packed(packed_bytes(glm::sqrt(look.albedo)),
                           packed_bytes({0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.z, kinds / 255.0}),
                           thing_.size_m, thing_.id % 4096 + 4096 * thing_.eaves_storeys);
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const glm::dvec3& corner_m : corners_m) {
        const glm::vec3 place_m(corner_m - origin_m);
        const glm::vec2 coordinates =
            uv ? uv(corner_m)
               : glm::vec2(glm::dot(glm::dvec3(place_m), level), glm::dot(glm::dvec3(place_m), uphill));
        mesh_.vertices.push_back(
            {place_m,
             {coordinates, (place_m.y - thing_.ground_m) / std::max(thing_.top_m - thing_.ground_m, 0.5F)},
             packed});
        mesh_.least_m = glm::min(mesh_.least_m, place_m);
        mesh_.most_m = glm::max(mesh_.most_m, place_m);
    }
    for (std::uint32_t index = 2; index < corners_m.size(); ++index) {
        mesh_.indices.insert(mesh_.indices.end(), {first, first + index - (is_reversed ? 0 : 1),
                                                   first + index - (is_reversed ? 1 : 0)});
    }
    mesh_.things.back().second = static_cast<int>(mesh_.indices.size());
}

void MeshBuilder::face(std::initializer_list<glm::dvec3> corners_m, const glm::dvec3& outward,
                       const FaceLook& look) {
    add_face(corners_m, outward, look, nullptr);
}

void MeshBuilder::wall(const glm::dvec3& from_m, const glm::dvec3& to_m, double bottom_m,
                       const Storeys& storeys, const FaceLook& look) {
    const glm::dvec2 run_m = xz(to_m - from_m);
    const double bays = std::round(glm::length(run_m) / storeys.bay_m - 0.2);
    // Each wall starts at a bay of its own, so that it has its own windows lit.
    const double first_bay = 64.0 * (id_of_place(xz(from_m)) % 16);
    add_face({from_m, to_m, at_height(xz(to_m), bottom_m), at_height(xz(from_m), bottom_m)},
             at_height(-right_of(run_m), 0), bays > 0 ? look : FaceLook{look.albedo},
             [&](const glm::dvec3& corner_m) {
                 return glm::vec2(first_bay + (xz(corner_m) == xz(from_m) ? 0 : bays),
                                  (corner_m.y - storeys.floor_m) / storeys.height_m);
             });
}

void MeshBuilder::cap(const Area& area, const HeightAt& height_m, const FaceLook& look) {
    const glm::dvec2 along = area.grain();
    const glm::dvec2 centre_m = area.bounds.centre_m();
    const MapToUv uv = [&](const glm::dvec3& corner_m) {
        return glm::vec2(glm::dot(xz(corner_m) - centre_m, along),
                         glm::dot(xz(corner_m) - centre_m, right_of(along)));
    };
    // Trapezoids between the stations of its corners. Unlike ears, they need no care for holes or crossed
    // outlines.
    struct Edge {
        glm::dvec2 from;
        glm::dvec2 to;
        double aside_at(double station) const {
            return glm::mix(from.y, to.y, (station - from.x) / (to.x - from.x));
        }
    };
    std::vector<Edge> edges;
    std::vector<double> stations;
    for (const Path& ring : area.rings) {
        for (std::size_t index = 1; index < ring.size(); ++index) {
            edges.push_back({uv(at_height(ring[index - 1], 0)), uv(at_height(ring[index], 0))});
            stations.push_back(edges.back().from.x);
        }
    }
    std::ranges::sort(stations);
    const auto corner_m = [&](const Edge* edge, double station) {
        const glm::dvec2 xz_m = centre_m + along * station + right_of(along) * edge->aside_at(station);
        return at_height(xz_m, height_m(xz_m));
    };
    using Sides = std::pair<const Edge*, const Edge*>;
    const auto add_trapezoid = [&](const Sides& sides, const glm::dvec2& span) {
        add_face({corner_m(sides.first, span.x), corner_m(sides.first, span.y),
                  corner_m(sides.second, span.y), corner_m(sides.second, span.x)},
                 {0, 1, 0}, look, uv);
    };
    // A trapezoid grows for as long as the same two edges bound it.
    std::map<Sides, glm::dvec2> spans;
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const double middle = (stations[index - 1] + stations[index]) / 2;
        std::vector<const Edge*> crossed;
        for (const Edge& edge : edges) {
            if (stations[index] > stations[index - 1] && (edge.from.x < middle) != (edge.to.x < middle)) {
                crossed.push_back(&edge);
            }
        }
        std::ranges::stable_sort(crossed, {}, [&](const Edge* edge) { return edge->aside_at(middle); });
        for (std::size_t pair = 1; pair < crossed.size(); pair += 2) {
            auto& [sides, span] =
                *spans.try_emplace({crossed[pair - 1], crossed[pair]}, stations[index - 1]).first;
            if (span.y != stations[index - 1]) {
                add_trapezoid(sides, span);
                span.x = stations[index - 1];
            }
            span.y = stations[index];
        }
    }
    for (const auto& [sides, span] : spans) {
        add_trapezoid(sides, span);
    }
}

void MeshBuilder::box(const Stance& stance, const glm::dvec3& least_m, const glm::dvec3& most_m,
                      const FaceLook& sides, const FaceLook& top, const glm::dvec2& taper) {
    const glm::dvec2 middle_m = xz(least_m + most_m) / 2.0;
    const auto corner_m = [&](int index, bool is_top) {
        const glm::dvec2 signs((index + 1) % 4 < 2 ? -1 : 1, index % 4 < 2 ? -1 : 1);
        return stance.at(
            at_height(middle_m + signs * xz(most_m - least_m) / 2.0 * (is_top ? taper : glm::dvec2(1)),
                      is_top ? most_m.y : least_m.y));
    };
    for (int side = 0; side < 4; ++side) {
        face({corner_m(side, false), corner_m(side + 1, false), corner_m(side + 1, true),
              corner_m(side, true)},
             corner_m(side, false) - corner_m(side + 3, false), sides);
    }
    face({corner_m(0, true), corner_m(1, true), corner_m(2, true), corner_m(3, true)}, {0, 1, 0}, top);
}

void MeshBuilder::strut(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::dvec2& widths_m,
                        const FaceLook& look) {
    const glm::dvec3 along = glm::normalize(to_m - from_m);
    const glm::dvec3 first = glm::normalize(
        glm::cross(along, std::abs(along.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)));
    const std::array<glm::dvec3, 4> aside{first, glm::cross(along, first), -first, -glm::cross(along, first)};
    for (int side = 0; side < 4; ++side) {
        const glm::dvec3 one = aside[side] * 0.6;
        const glm::dvec3 next = aside[(side + 1) % 4] * 0.6;
        face({from_m + one * widths_m.x, from_m + next * widths_m.x, to_m + next * widths_m.y,
              to_m + one * widths_m.y},
             one + next, look);
    }
}

StructureMesh MeshBuilder::finish() && {
    const std::vector<std::pair<float, int>> things = std::exchange(mesh_.things, {});
    const std::vector<std::uint32_t> indices = std::exchange(mesh_.indices, {});
    std::vector<std::size_t> order(things.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t thing) { return things[thing].first; });
    for (const std::size_t thing : order) {
        mesh_.indices.insert(mesh_.indices.end(),
                             indices.begin() + (thing == 0 ? 0 : things[thing - 1].second),
                             indices.begin() + things[thing].second);
        mesh_.things.emplace_back(things[thing].first, mesh_.indices.size());
    }
    return std::move(mesh_);
}

} // namespace flyover
