#include "gl/egl_devices.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace flyover::gl {
namespace {

DeviceIdentity identify(EGLDeviceEXT device) {
    const char* listed = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    const auto has = [&](const char* extension) {
        return listed != nullptr && std::strstr(listed, extension) != nullptr;
    };
    DeviceIdentity identity{.is_software = has("EGL_MESA_device_software"),
                            .has_cuda = has("EGL_NV_device_cuda")};
    // A device's own extension, which the loader does not know of.
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICEBINARYEXTPROC>(eglGetProcAddress("eglQueryDeviceBinaryEXT"));
    std::array<std::uint8_t, 16> uuid{};
    EGLint size = 0;
    if (has("EGL_EXT_device_persistent_id") &&
        query(device, EGL_DEVICE_UUID_EXT, uuid.size(), uuid.data(), &size) == EGL_TRUE) {
        identity.uuid = fmt::format("{:02x}", fmt::join(uuid, ""));
    }
    return identity;
}

std::vector<EglDevice> enumerate_devices() {
    std::vector<EglDevice> devices;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || eglGetPlatformDisplayEXT == nullptr) {
        return devices;
    }
    std::array<EGLDeviceEXT, 32> handles{};
    EGLint count = 0;
    if (eglQueryDevicesEXT != nullptr) {
        eglQueryDevicesEXT(handles.size(), handles.data(), &count);
    }
    for (int i = 0; i < count; ++i) {
        devices.push_back({identify(handles[i]), handles[i],
                           eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handles[i], nullptr)});
    }
    if (GLAD_EGL_MESA_platform_surfaceless != 0 && std::ranges::none_of(devices, &EglDevice::is_software)) {
        // A Mesa that lists no software device still has one behind its surfaceless platform.
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
        devices.push_back({{.is_software = true},
                           nullptr,
                           eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)});
    }
    return devices;
}

bool starts_in_software(EGLDisplay display) {
    // Mesa's own extension, which the loader does not know of.
    const auto driver_of =
        reinterpret_cast<const char* (*)(EGLDisplay)>(eglGetProcAddress("eglGetDisplayDriverName"));
    if (driver_of == nullptr || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    const char* driver = driver_of(display);
    return driver != nullptr && std::string_view(driver).ends_with("swrast");
}

} // namespace

const std::vector<EglDevice>& all_devices() {
    static const std::vector<EglDevice> devices = enumerate_devices();
    return devices;
}

std::vector<EGLDisplay> software_displays(int wanted) {
    std::vector<EGLDisplay> displays;
    const auto add_both = [&](EGLenum platform, void* native) {
        // An empty list of attributes names another display than no list, and Mesa takes no other list.
        static constexpr EGLint empty = EGL_NONE;
        for (const EGLint* attributes : std::array<const EGLint*, 2>{nullptr, &empty}) {
            EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, attributes);
            if (std::ssize(displays) < wanted && std::ranges::count(displays, display) == 0 &&
                starts_in_software(display)) {
                displays.push_back(display);
            }
        }
    };
    for (const EglDevice& device : all_devices()) {
        if (device.is_software && device.handle != nullptr) {
            add_both(EGL_PLATFORM_DEVICE_EXT, device.handle);
        }
    }
    add_both(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
    return displays;
}

} // namespace flyover::gl
