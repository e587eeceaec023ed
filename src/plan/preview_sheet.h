#pragma once

#include "image/picture.h"
#include "plan/inspection.h"

namespace flyover {

/// The size of each still on the sheet, for a film of this size.
std::array<int, 2> preview_still_size(int width_px, int height_px);

/// As many frames as fit on the sheet, spread from the first of `frames` to the last.
std::vector<int> preview_frames(const std::vector<int>& frames, int still_width_px);

struct PreviewContents {
    std::vector<int> frames;
    /// One for each frame.
    std::vector<Picture> stills;
    std::vector<std::string> summary;
    std::vector<std::string> warnings;
};

/// A contact sheet, a relief map with the paths, a profile of them over the ground, and the words.
Picture draw_preview_sheet(const World& world, const Inspection& inspection, const PreviewContents& contents);

} // namespace flyover
