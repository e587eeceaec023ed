#pragma once

#include "image/image.h"

namespace flyover {

struct Targets;

/// One sample of a picture, read back from the device.
struct Layers {
    /// RGB in cd/m², and the cover of all but sky.
    Image color;
    /// These are empty unless asked for.
    Image depth_m;
    Image normal_and_id;
    Image level;
};

Layers read_layers(const Targets& targets, bool with_aovs);

} // namespace flyover
