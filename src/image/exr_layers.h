#pragma once

#include <array>
#include <string>
#include <vector>

namespace flyover {

/// One channel of one part of an EXR file.
struct ExrChannel {
    int part = 0;
    std::string part_name;
    /// Such as "diffuse.R".
    std::string name;
};

/// Which channels make the picture. One that the file lacks is null.
struct ExrPicture {
    int part = 0;
    /// What precedes the channels' last dot, such as "diffuse".
    std::string prefix;
    std::array<const ExrChannel*, 3> rgb{};
    const ExrChannel* luminance = nullptr;
    std::array<const ExrChannel*, 2> chroma{};
    const ExrChannel* alpha = nullptr;
    /// The first channel, where there is neither RGB nor luminance.
    const ExrChannel* stand_in = nullptr;

    bool has_rgb() const { return rgb[0] != nullptr || rgb[1] != nullptr || rgb[2] != nullptr; }
    bool uses(const ExrChannel& channel) const;
};

/// The layer or part called `wanted`, or if that is empty the one that a viewer would show first.
/// The result points into `channels`.
ExrPicture choose_exr_layer(const std::vector<ExrChannel>& channels, const std::string& wanted);

} // namespace flyover
