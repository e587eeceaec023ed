#include "film/stills.h"

#include "film/in_order.h"
#include "tone/tone_map.h"

namespace flyover {

std::vector<Picture> render_stills(const World& world, const DrawingOptions& options,
                                   const std::vector<int>& frames) {
    FrameScheduler scheduler(world, options, frames.size());
    std::vector<Picture> pictures;
    run_in_order(
        static_cast<int>(frames.size()), scheduler.frames_in_flight(),
        [&](int index) { return scheduler.draw(frames[index]); },
        [&](const MeteredFrame& metered) {
            const Exposure exposure{metered.gain()};
            pictures.push_back(tone_map(metered.rendered.radiance, exposure, metered.tone));
        });
    return pictures;
}

} // namespace flyover
