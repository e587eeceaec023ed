#include "gl/geometry.h"

namespace flyover::gl {

void Buffer::fill(std::span<const std::byte> bytes) {
    glNamedBufferData(name_, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
}

void Buffer::resize(std::size_t byte_count) {
    glNamedBufferData(name_, static_cast<GLsizeiptr>(byte_count), nullptr, GL_DYNAMIC_COPY);
}

Geometry::Geometry(const std::vector<int>& vertex_attributes, const std::vector<int>& instance_attributes) {
    glCreateVertexArrays(1, &name_);
    glVertexArrayElementBuffer(name_, indices_.name());
    GLuint location = 0;
    const auto describe = [&](GLuint binding, const Buffer& buffer, const std::vector<int>& attributes) {
        GLuint offset_bytes = 0;
        for (const int float_count : attributes) {
            glEnableVertexArrayAttrib(name_, location);
            glVertexArrayAttribFormat(name_, location, float_count, GL_FLOAT, GL_FALSE, offset_bytes);
            glVertexArrayAttribBinding(name_, location++, binding);
            offset_bytes += float_count * sizeof(float);
        }
        glVertexArrayVertexBuffer(name_, binding, buffer.name(), 0, static_cast<GLsizei>(offset_bytes));
    };
    describe(0, vertices_, vertex_attributes);
    describe(1, instances_, instance_attributes);
    glVertexArrayBindingDivisor(name_, 1, 1);
}

void Geometry::set_indices(const std::vector<std::uint32_t>& indices) {
    indices_.fill(std::as_bytes(std::span(indices)));
    index_count_ = static_cast<int>(indices.size());
}

void Geometry::set_quad_indices(int quad_count) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4U * quad_count; first += 4) {
        indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    set_indices(indices);
}

void Geometry::draw_range(int first_index, int index_count, int instance_count, int first_instance) const {
    glBindVertexArray(name_);
    glDrawElementsInstancedBaseInstance(GL_TRIANGLES, index_count, GL_UNSIGNED_INT,
                                        reinterpret_cast<const void*>(first_index * sizeof(std::uint32_t)),
                                        instance_count, first_instance);
}

} // namespace flyover::gl
