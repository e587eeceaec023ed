#include "image/exr_layers.h"

#include "core/error.h"
#include "core/suggest.h"

#include <algorithm>

namespace flyover {
namespace {

std::string exr_prefix(const std::string& channel_name) {
    const std::size_t dot = channel_name.rfind('.');
    return dot == std::string::npos ? "" : channel_name.substr(0, dot);
}

/// The layer that `member` belongs to.
ExrPicture gather_exr_layer(const std::vector<ExrChannel>& channels, const ExrChannel& member) {
    ExrPicture layer{.part = member.part, .prefix = exr_prefix(member.name)};
    const auto find = [&](std::initializer_list<const char*> spellings) -> const ExrChannel* {
        for (const char* spelling : spellings) {
            const std::string name = layer.prefix.empty() ? spelling : layer.prefix + "." + spelling;
            const auto found = std::ranges::find_if(channels, [&](const ExrChannel& channel) {
                return channel.part == layer.part && channel.name == name;
            });
            if (found != channels.end()) {
                return &*found;
            }
        }
        return nullptr;
    };
    layer.rgb = {find({"R", "r", "red"}), find({"G", "g", "green"}), find({"B", "b", "blue"})};
    layer.alpha = find({"A", "a", "alpha"});
    // Beside an X, Y is part of a vector.
    if (!layer.has_rgb() && find({"X"}) == nullptr) {
        layer.luminance = find({"Y"});
        layer.chroma = {find({"RY"}), find({"BY"})};
    }
    if (!layer.has_rgb() && layer.luminance == nullptr) {
        layer.stand_in = &member;
    }
    return layer;
}

/// Lower is likelier to be the finished picture. Blender calls that one "Combined".
int exr_layer_rank(const ExrPicture& layer) {
    if (layer.stand_in != nullptr) {
        return 3;
    }
    if (layer.prefix.empty()) {
        return 0;
    }
    return layer.prefix.ends_with("Combined") ? 1 : 2;
}

} // namespace

bool ExrPicture::uses(const ExrChannel& channel) const {
    const std::array members{rgb[0], rgb[1], rgb[2], luminance, chroma[0], chroma[1], alpha};
    return std::ranges::find(members, &channel) != members.end();
}

ExrPicture choose_exr_layer(const std::vector<ExrChannel>& channels, const std::string& wanted) {
    std::vector<ExrPicture> candidates;
    std::vector<std::string> known;
    for (const ExrChannel& channel : channels) {
        const std::string prefix = exr_prefix(channel.name);
        if (wanted.empty() || wanted == prefix || wanted == channel.part_name) {
            candidates.push_back(gather_exr_layer(channels, channel));
        }
        for (const std::string& name : {prefix, channel.part_name}) {
            if (!name.empty() && std::ranges::find(known, name) == known.end()) {
                known.push_back(name);
            }
        }
    }
    if (candidates.empty()) {
        throw InputError("has no layer '{}'; {}", wanted,
                         known.empty() ? "it has no named layers at all" : suggest(wanted, known));
    }
    return *std::ranges::min_element(candidates, {}, exr_layer_rank);
}

} // namespace flyover
