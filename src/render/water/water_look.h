#pragma once

#include "gl/uniforms.h"

namespace flyover {

struct Scene;
struct SeaState;

// These set what the water's shaders read about one kind of water: its colour, its share of the waves, its
// foam.

void publish_sea_look(const Scene& scene, const SeaState& sea, double time_s, gl::Uniforms& uniforms);
void publish_lake_look(const Scene& scene, const SeaState& sea, double time_s, gl::Uniforms& uniforms);

} // namespace flyover
