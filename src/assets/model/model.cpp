#include "assets/model/model.h"

#include <glm/gtc/matrix_inverse.hpp>

namespace flyover {

void Mesh::transform(const glm::dmat4& matrix) {
    const glm::dmat3 for_normals = glm::inverseTranspose(glm::dmat3(matrix));
    for (MeshVertex& vertex : vertices) {
        vertex.position = matrix * glm::dvec4(vertex.position, 1);
        vertex.normal = glm::normalize(for_normals * glm::dvec3(vertex.normal));
    }
    if (glm::determinant(glm::dmat3(matrix)) < 0) {
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            std::swap(indices[first], indices[first + 1]);
        }
    }
}

void Mesh::append(const Mesh& other) {
    for (const std::uint32_t index : other.indices) {
        indices.push_back(index + vertices.size());
    }
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
}

} // namespace flyover
