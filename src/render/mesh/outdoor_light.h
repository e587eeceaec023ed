#pragma once

#include "render/mesh/drawn_actor.h"
#include "render/sky/sky_passes.h"

namespace flyover {

/// How the land and water around an actor change the light that reaches it.
struct OutdoorLight {
    /// The share of the key light that the land lets through.
    double key_past_land = 1;
    /// The share of what lies beneath it that is water, which sends up less light than land, and bluer.
    double water_beneath = 0;
};

OutdoorLight outdoor_light_at(const DrawnActor& actor, const World& world, const KeyLight& key);

} // namespace flyover
