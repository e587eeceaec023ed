#pragma once

#include "world/models/figure.h"

namespace flyover {

/// The angle over which a spinning part is smeared. It is what the shutter sees, until the part turns so far
/// between frames that it would seem to stand still or run backwards; by then it has grown to a whole turn.
double smear_deg(double rate_deg_s, double fps, double shutter);

/// Replaces the blades of a spinning piece by a translucent disc that covers what they do on average over
/// `sweep_deg`. The hub stays solid, and slow blades remain as ghosts so that they still show edge-on.
void smear_blades(Piece& piece, double sweep_deg);

} // namespace flyover
