#pragma once

#include "tone/settings.h"

namespace flyover {

/// Maps `count` pixels of exposed, non-negative Rec. 709 in place, to linear display light. A result outside
/// 0..1 is left for the encoding to clamp.
void apply_operator(ToneOperator curve, std::optional<double> white, float* rgb, int count);

/// Maps pixels in place to HDR10's signal: Rec. 2020, with 1 at 203 cd/m², rolled off to 1000, in PQ.
void apply_hdr10(float* rgb, int count);

} // namespace flyover
