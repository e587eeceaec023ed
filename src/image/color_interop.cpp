#include "image/color_interop.h"

#include "core/text.h"

namespace flyover {

std::string color_interop_id(const StoredImage& image) {
    const auto id = image.text_attributes.find("colorInteropID");
    return id == image.text_attributes.end() || id->second == "data" || id->second == "unknown" ? ""
                                                                                                : id->second;
}

std::optional<InteropSpace> find_interop_space(std::string_view id) {
    constexpr std::array d65{0.3127F, 0.329F};
    constexpr std::array aces_white{0.32168F, 0.33767F};
    static const std::map<std::string_view, Chromaticities> gamuts{
        {"rec709", srgb_chromaticities},
        {"p3d65", {{{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, d65}}},
        {"rec2020", {{{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, d65}}},
        {"adobergb", {{{0.64F, 0.33F}, {0.21F, 0.71F}, {0.15F, 0.06F}, d65}}},
        {"ap1", {{{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, aces_white}}},
        {"ap0", {{{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, aces_white}}},
        {"ciexyzd65", {{{1, 0}, {0, 1}, {0, 0}, d65}}}};
    static const std::map<std::string_view, std::optional<float>> curves{
        {"lin", 1},    {"srgb", std::nullopt}, {"srgbe", std::nullopt}, {"g18", 1.8F}, {"g22", 2.2F},
        {"g24", 2.4F}, {"g26", 2.6F}};
    // A namespace may come first, as in "ocio:".
    const std::vector<std::string_view> parts = split(id.substr(id.rfind(':') + 1), '_');
    if (parts.size() < 2 || !curves.contains(parts[0]) || !gamuts.contains(parts[1])) {
        return std::nullopt;
    }
    return InteropSpace{gamuts.at(parts[1]), curves.at(parts[0])};
}

} // namespace flyover
