#pragma once

#include "gl/handle.h"

#include <cstdint>
#include <span>
#include <vector>

namespace flyover::gl {

class Buffer : public Handle<Buffer> {
public:
    Buffer() { glCreateBuffers(1, &name_); }
    void fill(std::span<const std::byte> bytes);
    /// Makes room for what a shader will write.
    void resize(std::size_t byte_count);
    static void destroy(GLuint name) { glDeleteBuffers(1, &name); }
};

/// Triangles whose vertices, and instances if any, are structures of floats.
class Geometry : public Handle<Geometry> {
public:
    /// Each list gives the number of floats in each attribute. Locations count through the vertex attributes
    /// and then the instance ones. With no attributes, a shader works from gl_VertexID.
    explicit Geometry(const std::vector<int>& vertex_attributes = {},
                      const std::vector<int>& instance_attributes = {});

    template <typename Vertex>
    void set_vertices(const std::vector<Vertex>& vertices) {
        vertices_.fill(std::as_bytes(std::span(vertices)));
    }
    template <typename Instance>
    void set_instances(const std::vector<Instance>& instances) {
        instances_.fill(std::as_bytes(std::span(instances)));
    }
    void set_indices(const std::vector<std::uint32_t>& indices);
    /// Sets six indices for each run of four vertices, which go in the order of a Z.
    void set_quad_indices(int quad_count);

    void draw(int instance_count = 1) const { draw_range(0, index_count_, instance_count); }
    void draw_range(int first_index, int index_count, int instance_count = 1, int first_instance = 0) const;

    static void destroy(GLuint name) { glDeleteVertexArrays(1, &name); }

private:
    Buffer vertices_;
    Buffer instances_;
    Buffer indices_;
    int index_count_ = 0;
};

} // namespace flyover::gl
