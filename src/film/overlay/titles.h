#pragma once

#include "film/overlay/pen.h"

namespace flyover {

/// A title at the bottom stands just above `bottom_px`.
void draw_title(Pen& pen, const TitleSettings& title, double opacity, double bottom_px);

} // namespace flyover
