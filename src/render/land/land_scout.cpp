#include "render/land/land_scout.h"

#include <utility>

namespace flyover {

void LandScout::set_out() {
    if (!foreseen_) {
        return;
    }
    const View view = *std::exchange(foreseen_, std::nullopt);
    errand_ = Errand{view, std::async(std::launch::async, &LandScout::survey, this, view)};
}

SeenLand LandScout::find(const View& view) {
    if (!errand_ || errand_->view != view) {
        return survey(view);
    }
    std::future<SeenLand> land = std::move(errand_->land);
    errand_.reset();
    return land.get();
}

SeenLand LandScout::survey(const View& view) const {
    SeenLand land{build_land_mesh(ground_, LandSight(view, quality_))};
    land.outline = outline_land(land.mesh, view);
    return land;
}

} // namespace flyover
