#include "compare/json.h"

#include "compare/calibration.h"

#include <nlohmann/json.hpp>

namespace flyover {

using Json = nlohmann::ordered_json;

Json comparison_json(const Comparison& comparison) {
    const auto region_json = [](const Region& region) {
        return Json{{"error", region.error}, {"x", region.x}, {"y", region.y}};
    };
    Json document = Json::object();
    if (!comparison.name.empty()) {
        document["name"] = comparison.name;
    }
    document["pass"] = comparison.pass();
    document["reasons"] = comparison.reasons;
    document["notes"] = comparison.notes;
    for (const char* key : {"flip", "region", "rmse", "psnr", "max_abs"}) {
        document[key] = nullptr;
    }
    if (const auto& color = comparison.color) {
        document["flip"] = {{"mean", color->flip.mean},
                            {"max", color->flip.max},
                            {"weighted_median", color->flip.weighted_median},
                            {"hdr", color->hdr}};
        document["region"] = region_json(color->region);
        document["rmse"] = color->rmse;
        document["psnr"] = color->psnr_db ? Json(*color->psnr_db) : Json();
        document["max_abs"] = color->max_abs;
    }
    document["differing_pixels"] = comparison.differing_pixels ? Json(*comparison.differing_pixels) : Json();
    document["noise"] = nullptr;
    if (const auto& noise = comparison.noise) {
        const auto channel_json = [](const NoiseMetrics::Channel& channel) {
            const auto share = [](double value) { return value > 0 ? Json(value) : Json(); };
            return Json{{"excess", channel.excess},
                        {"detectable", share(channel.detectable_overall)},
                        {"detectable_2x2", share(channel.detectable_patch)}};
        };
        Json& entry = document["noise"] = channel_json(noise->of_color());
        entry.update(
            {{"excess", noise->excess}, {"runs", noise->runs}, {"false_alarm_rate", noise_false_alarm_rate}});
        for (const auto& [name, channel] : noise->channels) {
            entry["channels"][name] = channel_json(channel);
        }
    }
    document["non_finite"] = comparison.non_finite;
    document["channels"] = Json::object();
    for (const ChannelMetrics& channel : comparison.channels) {
        document["channels"][channel.name] = {{"pass", channel.pass},
                                              {"differing", channel.differing_share},
                                              {"region", region_json(channel.region)},
                                              {"max_abs", channel.max_abs}};
    }
    return document;
}

Json comparison_json(const FolderComparison& comparison) {
    Json document{{"pass", comparison.pass()},
                  {"reasons", comparison.reasons},
                  {"flicker", comparison.flicker ? Json(comparison.flicker->amount) : Json()},
                  {"images", Json::array()}};
    for (const Comparison& image : comparison.images) {
        document["images"].push_back(comparison_json(image));
    }
    return document;
}

} // namespace flyover
