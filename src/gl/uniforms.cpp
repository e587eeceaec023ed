#include "gl/uniforms.h"

namespace flyover::gl {
namespace {

template <typename Element>
std::vector<float> flatten(const Element* elements, std::size_t count) {
    const auto* first = reinterpret_cast<const float*>(elements);
    return {first, reinterpret_cast<const float*>(elements + count)};
}

} // namespace

void Uniforms::set(const std::string& name, const glm::mat3& matrix) {
    set_floats(name, GL_FLOAT_MAT3, flatten(&matrix, 1));
}

void Uniforms::set(const std::string& name, const glm::mat4& matrix) {
    set_floats(name, GL_FLOAT_MAT4, flatten(&matrix, 1));
}

void Uniforms::set(const std::string& name, const std::vector<glm::vec3>& array) {
    set_floats(name, GL_FLOAT_VEC3, flatten(array.data(), array.size()));
}

void Uniforms::set(const std::string& name, const std::vector<glm::vec4>& array) {
    set_floats(name, GL_FLOAT_VEC4, flatten(array.data(), array.size()));
}

const Uniforms::Value* Uniforms::find(const std::string& name) const {
    const auto entry = values_.find(name);
    return entry == values_.end() ? nullptr : &entry->second;
}

void Uniforms::set_floats(const std::string& name, GLenum type, std::vector<float> floats) {
    values_[name] = {type, std::move(floats)};
}

} // namespace flyover::gl
