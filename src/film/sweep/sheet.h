#pragma once

#include "film/sweep/grid.h"
#include "image/picture.h"

namespace flyover {

/// One source on a contact sheet.
struct SheetBlock {
    std::string title;
    /// The thumbnail of each look, top to bottom.
    Picture strip;
};

/// The longer side of a thumbnail, chosen so that neither looks nor sources make a sheet outgrow a few
/// million pixels.
int thumbnail_side_px(std::size_t sources, std::size_t looks);

/// A grid for each source, with the last axis across and the others down. The suggested look has a frame.
Picture contact_sheet(const SweepGrid& grid, const std::vector<SheetBlock>& blocks, std::size_t suggested);

} // namespace flyover
