#pragma once

#include "gl/device.h"
#include "gl/device_choice.h"

#include <string>
#include <vector>

namespace flyover::gl {

struct EglDevice;

struct DeviceReport {
    /// What `--device` takes to choose it.
    int index = 0;
    bool is_software = false;
    /// The renderer and its driver; empty if it could not be opened.
    std::string driver;
    /// Why it is unusable; empty if it works.
    std::string problem;
};

/// Tries every EGL device in turn.
std::vector<DeviceReport> list_devices();

/// How many of `wanted` contexts may draw on `device` at once, each on its own thread.
int safe_context_count(const Device& device, int wanted);

/// An OpenGL 4.5 core context with no display, made current on the thread that makes it.
/// It has reversed depth and keeps the top row of a picture first.
class Context {
public:
    explicit Context(const DeviceRequest& request);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Device& device() const { return device_; }
    /// For a thread that has several.
    void make_current() const;

    /// Throws the first error that the driver has reported since the last call.
    void throw_if_failed();

private:
    friend std::vector<DeviceReport> list_devices();
    Context() = default;
    /// Returns why it failed, or nothing.
    std::string open(const EglDevice& device);
    void set_conventions();

    void* context_ = nullptr;
    Device device_;
    std::string first_error_;
};

} // namespace flyover::gl
