#include "film/sequence.h"

#include "core/error.h"
#include "core/files.h"
#include "film/job_folder.h"
#include "image/listing.h"

#include <algorithm>
#include <utility>

namespace flyover {
namespace {

namespace fs = std::filesystem;

/// Empty unless the files are one series, not too sparse to be a film.
std::map<int, fs::path> by_number(const fs::path& folder, const std::vector<std::string>& names) {
    std::map<int, fs::path> series;
    for (const std::string& name : names) {
        const NumberedName parts(name);
        if (!parts.number || !std::in_range<int>(*parts.number) ||
            parts.title != NumberedName(names.front()).title ||
            !series.emplace(*parts.number, folder / name).second ||
            series.rbegin()->first - series.begin()->first > widest_frame_span) {
            return {};
        }
    }
    return series;
}

/// A sweep keeps its record and its marks in the folder above those of its looks.
fs::path job_folder_of(const fs::path& file) {
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    const bool is_look = folder.filename().string().find('=') != std::string::npos &&
                         fs::exists(folder.parent_path() / sweep_record_name);
    return is_look ? folder.parent_path() : folder;
}

std::optional<JobRecord> record_of_series(const fs::path& first_file) {
    const fs::path folder = job_folder_of(first_file);
    for (const std::string& name : {render_record_name(NumberedName(first_file.filename()).title),
                                    std::string(tonemap_record_name), std::string(sweep_record_name)}) {
        if (std::optional<JobRecord> record = read_record(folder / name)) {
            return record;
        }
    }
    return std::nullopt;
}

bool is_overlay_layer(const fs::path& folder, const std::string& file) {
    const std::string title = NumberedName(file).title;
    return title.ends_with(overlay_suffix) &&
           fs::exists(folder / render_record_name(title.substr(0, title.size() - overlay_suffix.size())));
}

Sequence sequence_among(const fs::path& source, std::vector<std::string> files,
                        const std::vector<std::string>& extensions, const std::string& name) {
    std::erase_if(files, [&](const std::string& file) {
        return std::ranges::count(extensions, lowercase_extension(file)) == 0 ||
               (name.empty() ? is_overlay_layer(source, file) : NumberedName(file).title != name);
    });
    const std::map<int, fs::path> series = by_number(source, files);
    Sequence sequence{source, {}, !series.empty()};
    if (sequence.numbered) {
        sequence.record = record_of_series(series.begin()->second);
        sequence.film =
            sequence.record ? sequence.record->film : FilmFacts{.first_number = series.begin()->first};
        sequence.film.first_number = std::min(sequence.film.first_number, series.begin()->first);
        for (const auto& [number, file] : series) {
            sequence.files[number - sequence.film.first_number] = file;
        }
    } else {
        for (const std::string& file : files) {
            sequence.files.emplace(sequence.files.size(), source / file);
        }
    }
    if (!files.empty()) {
        sequence.film.frame_count = std::max(sequence.film.frame_count, sequence.files.rbegin()->first + 1);
    }
    return sequence;
}

} // namespace

std::vector<int> Sequence::select(const std::string& list) const {
    std::vector<int> frames = select_frames(list, film.frame_count);
    std::erase_if(frames, [&](int frame) { return !files.contains(frame); });
    if (frames.empty()) {
        throw InputError("{}: has none of the frames {}; its first is {} and its last {}", source.string(),
                         list, files.begin()->first, files.rbegin()->first);
    }
    const fs::path job_folder = job_folder_of(files.begin()->second);
    for (const int frame : frames) {
        const fs::path& file = files.at(frame);
        if (is_superseded(job_folder, fs::absolute(file).lexically_normal().lexically_relative(job_folder))) {
            throw InputError(
                "{}: is left from a job that --force replaced; finish the new job with --resume, or "
                "leave it out with --frames",
                file.string());
        }
    }
    return frames;
}

Sequence find_sequence(const fs::path& source, const std::vector<std::string>& extensions,
                       const std::string& name) {
    if (!fs::is_directory(source)) {
        require_regular_file(source);
        return {source, {{0, source}}, false, std::nullopt, {.frame_count = 1}};
    }
    return sequence_among(source, list_images(source, false), extensions, name);
}

} // namespace flyover
