#include "film/sweep/sweep_folder.h"

#include "core/files.h"
#include "core/interrupt.h"
#include "core/parallel.h"
#include "film/sweep/sheet.h"
#include "image/png_writer.h"
#include "image/read.h"

#include <fmt/format.h>

#include <algorithm>

namespace flyover {
namespace {

namespace fs = std::filesystem;

constexpr int most_sheet_sources = 12;
constexpr const char* measures_folder = "measures";

bool is_sweep_output(const fs::path& name) {
    const std::string folder = name.parent_path();
    return folder.empty() ? name == "sheet.png" || name == "index.html" || name == "sweep.json"
                          : folder == measures_folder ||
                                (folder.find('=') != std::string::npos && name.extension() == ".png");
}

} // namespace

SweepFolder::SweepFolder(const fs::path& folder, const SweepGrid& grid, std::vector<std::string> stems,
                         const JobRecord& record, const RunOptions& run, InputWatch inputs)
    : grid_(grid), stems_(std::move(stems)),
      folder_(folder, sweep_record_name, record, is_sweep_output, run, std::move(inputs)) {
    const int count = static_cast<int>(stems_.size());
    const int shown = std::min(count, most_sheet_sources);
    for (int i = 0; i < shown; ++i) {
        on_sheet_.push_back(i * (count - 1) / std::max(shown - 1, 1));
    }
}

fs::path SweepFolder::picture_name(int source, std::size_t look) const {
    return fs::path(grid_.folders[look]) / (stems_[source] + ".png");
}

fs::path SweepFolder::measures_name(int source) const {
    return fs::path(measures_folder) / (stems_[source] + ".json");
}

fs::path SweepFolder::strip_name(int source) const {
    const int side_px = thumbnail_side_px(on_sheet_.size(), grid_.looks.size());
    return fs::path(measures_folder) / fmt::format("{}.thumbnails-{}", stems_[source], side_px);
}

bool SweepFolder::is_on_sheet(int source) const {
    return std::ranges::binary_search(on_sheet_, source);
}

std::vector<fs::path> SweepFolder::file_names(int source) const {
    std::vector<fs::path> names{measures_name(source)};
    if (is_on_sheet(source)) {
        names.push_back(strip_name(source));
    }
    for (std::size_t look = 0; look < grid_.looks.size(); ++look) {
        names.push_back(picture_name(source, look));
    }
    return names;
}

bool SweepFolder::needs(int source, const fs::path& source_file) const {
    return std::ranges::any_of(file_names(source),
                               [&](const fs::path& name) { return folder_.needs(name, source_file); });
}

void SweepFolder::prepare(const std::vector<int>& sources) const {
    std::vector<fs::path> names;
    for (const int source : sources) {
        names.push_back(measures_name(source));
        names.push_back(strip_name(source));
    }
    folder_.prepare(names);
    for (std::size_t look = 0; look < grid_.looks.size(); ++look) {
        names.resize(sources.size());
        std::ranges::transform(sources, names.begin(),
                               [&](int source) { return picture_name(source, look); });
        folder_.prepare(names);
    }
}

void SweepFolder::write_source(int source, const Plate& plate) const {
    const int count = static_cast<int>(grid_.looks.size());
    Image small;
    if (is_on_sheet(source)) {
        const int side_px = thumbnail_side_px(on_sheet_.size(), count);
        small = resized_within(plate.light, side_px, side_px);
    }
    Picture strip(small.width, small.height * count);
    std::vector<SweptPicture> swept(count);
    parallel_for(count, [&](int index) {
        throw_if_interrupted();
        const PlateLook look = plate.look(grid_.looks[index]);
        const Picture picture = tone_map(plate.light, look.exposure, look.tone);
        folder_.write(picture_name(source, index), encode_png(picture, {plate.alpha, plate.pixel_aspect}));
        swept[index] = {picture_name(source, index), tone_values(look.tone), measure_picture(picture)};
        if (!small.empty()) {
            std::ranges::copy(tone_map(small, look.exposure, look.tone).bytes,
                              strip.row(index * small.height));
        }
    });
    if (!small.empty()) {
        folder_.write(strip_name(source), encode_png(strip));
    }
    folder_.write(measures_name(source), measures_text(stems_[source], swept));
}

std::vector<int> SweepFolder::whole_sources() const {
    std::vector<int> sources;
    for (int source = 0; source < std::ssize(stems_); ++source) {
        // The measures are written last.
        if (folder_.has(measures_name(source))) {
            sources.push_back(source);
        }
    }
    return sources;
}

std::string SweepFolder::write_report(const std::vector<SweepCommandLine>& commands) const {
    // Another shard may finish meanwhile, and its fuller report must not be the one that is overwritten.
    std::string text;
    std::vector<int> reported;
    for (std::vector<int> whole = whole_sources(); whole != reported; whole = whole_sources()) {
        text = write_report(whole, commands);
        reported = whole;
    }
    return text;
}

std::string SweepFolder::write_report(const std::vector<int>& sources,
                                      const std::vector<SweepCommandLine>& commands) const {
    SweepReport report(grid_);
    std::vector<SheetBlock> blocks;
    for (const int source : sources) {
        report.add(folder_.path() / measures_name(source), commands[source]);
        if (is_on_sheet(source) && folder_.has(strip_name(source))) {
            blocks.push_back(
                {stems_[source], picture_from(read_image(folder_.path() / strip_name(source)).color)});
        }
    }
    if (!blocks.empty()) {
        folder_.write("sheet.png", encode_png(contact_sheet(grid_, blocks, report.suggested_look())));
    }
    folder_.write("index.html", report.page());
    std::string text = report.json();
    folder_.write("sweep.json", text);
    return text;
}

} // namespace flyover
