#pragma once

#include "gl/texture.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace flyover::gl {

/// Values and textures by their names in GLSL. Whoever owns a shader function publishes what it reads, and
/// every program takes what it needs from here, so a pass need not know what the functions it calls depend
/// on.
class Uniforms {
public:
    struct Value {
        /// Such as GL_FLOAT_VEC3; 0 for a texture.
        GLenum type = 0;
        std::vector<float> floats;
        glm::ivec4 integers{0};
        GLuint texture = 0;
    };

    /// Doubles are rounded to floats: subtract the eye first.
    void set(const std::string& name, double value) {
        set_floats(name, GL_FLOAT, {static_cast<float>(value)});
    }
    void set(const std::string& name, const glm::vec2& v) { set_floats(name, GL_FLOAT_VEC2, {v.x, v.y}); }
    void set(const std::string& name, const glm::vec3& v) {
        set_floats(name, GL_FLOAT_VEC3, {v.x, v.y, v.z});
    }
    void set(const std::string& name, const glm::vec4& v) { set(name, std::vector{v}); }
    void set(const std::string& name, const glm::mat3& matrix);
    void set(const std::string& name, const glm::mat4& matrix);
    void set(const std::string& name, const std::vector<float>& array) { set_floats(name, GL_FLOAT, array); }
    void set(const std::string& name, const std::vector<glm::vec3>& array);
    void set(const std::string& name, const std::vector<glm::vec4>& array);
    void set(const std::string& name, int value) { values_[name] = {GL_INT, {}, glm::ivec4(value)}; }
    void set(const std::string& name, const glm::ivec2& v) { values_[name] = {GL_INT_VEC2, {}, {v, 0, 0}}; }
    /// The texture must outlive every draw that reads it.
    void set(const std::string& name, const Texture& texture) { values_[name] = {.texture = texture.name()}; }

    // Without these, GLM would convert a double vector to any vector type.
    void set(const std::string& name, const glm::dvec2& v) { set(name, glm::vec2(v)); }
    void set(const std::string& name, const glm::dvec3& v) { set(name, glm::vec3(v)); }
    void set(const std::string& name, const glm::dvec4& v) { set(name, glm::vec4(v)); }
    void set(const std::string& name, const glm::dmat3& matrix) { set(name, glm::mat3(matrix)); }
    void set(const std::string& name, const glm::dmat4& matrix) { set(name, glm::mat4(matrix)); }

    const Value* find(const std::string& name) const;

private:
    void set_floats(const std::string& name, GLenum type, std::vector<float> floats);

    std::unordered_map<std::string, Value> values_;
};

} // namespace flyover::gl
