#pragma once

#include "film/footage.h"
#include "film/job_folder.h"

namespace flyover {

struct TonemapJob {
    /// An image, or a folder of HDR images.
    std::filesystem::path source;
    /// A PNG file for one image, or a folder.
    std::filesystem::path target;
    ToneValues tone;
    /// By default as the file was rendered, else 8.
    std::optional<int> png_bits;
    FootageOptions footage;
    RunOptions run;
};

struct TonemapReport {
    std::vector<std::string> written;
    /// Files that a resumed job found whole.
    std::vector<std::string> kept;
};

TonemapReport tonemap_files(const TonemapJob& job);

} // namespace flyover
