#pragma once

#include <glad/gl.h>

#include <utility>

namespace flyover::gl {

/// Owns the name of one OpenGL object. `Kind::destroy` deletes it.
template <typename Kind>
class Handle {
public:
    Handle() = default;
    explicit Handle(GLuint name) : name_(name) {}
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle() {
        if (name_ != 0) {
            Kind::destroy(name_);
        }
    }

    GLuint name() const { return name_; }
    explicit operator bool() const { return name_ != 0; }

protected:
    GLuint name_ = 0;
};

} // namespace flyover::gl
