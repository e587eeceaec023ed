#pragma once

#include "world/features/feature_layer.h"

#include <algorithm>

namespace flyover {

/// The work of waves that no DEM is fine enough to show: low cliffs and loose rocks on headlands, and level
/// sands over a shallow bed in bays. But for those rocks, the waterline stays where it is.
class CoastLayer : public FeatureLayer {
public:
    explicit CoastLayer(double detail) : strength_(static_cast<float>(std::min(detail, 1.0))) {}

    void shape(const TileAddress& address, ShapeTile& tile) const override;

private:
    float strength_;
};

} // namespace flyover
