#pragma once

#include "plan/inspection.h"

// An inspection in words.

namespace flyover {

struct OutputSettings;

/// What would spoil the film, each with its time, its place and a cure.
std::vector<std::string> find_problems(const World& world, const Inspection& inspection);

/// The film, its camera, its flight and its light, a line each.
std::vector<std::string> summarise_film(const World& world, const Inspection& inspection,
                                        const OutputSettings& output);

/// About how much the frames will take, in the formats that `output` names.
double disk_bytes(const OutputSettings& output, int frame_count);

} // namespace flyover
