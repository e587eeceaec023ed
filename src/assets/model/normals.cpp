#include "assets/model/normals.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <unordered_map>

namespace flyover {
namespace {

/// 65 degrees: a six-sided tube is round and a box is not.
constexpr float crease_cosine = 0.4226F;
/// Bounds the work at the tip of a cone with very many sides.
constexpr std::size_t most_neighbours = 256;

bool has_normal(const MeshVertex& vertex) {
    const float length = glm::length(vertex.normal);
    return length > 1e-6F && std::isfinite(length);
}

/// Each corner's face normal, and in W its angle, which weights a mean so that the way a face was cut into
/// triangles does not show (Thürmer and Wüthrich 1998).
std::vector<glm::vec4> corner_facets(const std::vector<MeshVertex>& corners) {
    std::vector<glm::vec4> facets;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const auto edge = [&](std::size_t step) {
            return glm::dvec3(corners[corner - corner % 3 + (corner + step) % 3].position -
                              corners[corner].position);
        };
        const glm::dvec3 across = glm::cross(edge(1), edge(2));
        const double sine = glm::length(across);
        facets.push_back(sine > 0 ? glm::vec4(across / sine, std::atan2(sine, glm::dot(edge(1), edge(2))))
                                  : glm::vec4(0, 1, 0, 0));
    }
    return facets;
}

glm::vec3 smooth_normal(const glm::vec3& own, std::span<const std::uint32_t> neighbours,
                        const std::vector<glm::vec4>& facets) {
    glm::vec3 sum = own * 1e-6F;
    for (std::size_t index = 0; index < neighbours.size(); index += 1 + neighbours.size() / most_neighbours) {
        const glm::vec4& facet = facets[neighbours[index]];
        if (glm::dot(glm::vec3(facet), own) > crease_cosine) {
            sum += glm::vec3(facet) * facet.w;
        }
    }
    // Rounded, so that the corners of a smooth vertex come out equal and are joined.
    return glm::round(glm::normalize(sum) * 4096.0F) / 4096.0F;
}

void make_missing_normals(std::vector<MeshVertex>& corners) {
    const std::vector<glm::vec4> facets = corner_facets(corners);
    const auto place = [&](std::uint32_t corner) {
        const glm::vec3& position = corners[corner].position;
        return std::tuple(position.x, position.y, position.z);
    };
    std::vector<std::uint32_t> order(corners.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, place);
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first, order.end(),
                                       [&](std::uint32_t other) { return place(other) != place(*first); });
        const std::span<const std::uint32_t> neighbours(first, last);
        for (const std::uint32_t corner : neighbours) {
            if (!has_normal(corners[corner])) {
                corners[corner].normal = smooth_normal(facets[corner], neighbours, facets);
            }
        }
        first = last;
    }
}

} // namespace

void complete_normals(Mesh& mesh) {
    std::vector<MeshVertex> corners;
    corners.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) {
        corners.push_back(mesh.vertices[index]);
    }
    if (!std::ranges::all_of(corners, has_normal)) {
        make_missing_normals(corners);
    }
    mesh.vertices.clear();
    std::unordered_map<std::string_view, std::uint32_t> index_by_bytes;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const std::string_view bytes(reinterpret_cast<const char*>(&corners[corner]), sizeof(MeshVertex));
        const auto entry = index_by_bytes.try_emplace(bytes, mesh.vertices.size());
        if (entry.second) {
            mesh.vertices.push_back(corners[corner]);
        }
        mesh.indices[corner] = entry.first->second;
    }
}

} // namespace flyover
