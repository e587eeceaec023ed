#pragma once

#include "gl/device_choice.h"

#include <glad/egl.h>

#include <vector>

namespace flyover::gl {

struct EglDevice : DeviceIdentity {
    /// Null for the one behind Mesa's surfaceless platform.
    EGLDeviceEXT handle;
    EGLDisplay display;
};

/// In the order of `flyover devices`. The first call loads EGL.
const std::vector<EglDevice>& all_devices();

/// Up to `wanted` initialised displays of Mesa's software driver, whose contexts know nothing of another
/// display's. There are four at most, and two where a GPU answers for the surfaceless platform.
std::vector<EGLDisplay> software_displays(int wanted);

} // namespace flyover::gl
