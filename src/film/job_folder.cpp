#include "film/job_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "core/parallel.h"
#include "core/write_lock.h"
#include "film/whole_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {
namespace {

namespace fs = std::filesystem;

constexpr const char* superseded_marks = ".flyover-superseded";

/// Looks one folder deep, which is as far as any job writes.
std::vector<fs::path> existing_outputs(const fs::path& folder, const JobFolder::IsOutput& is_output) {
    std::vector<fs::path> names;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (hidden || entry.depth() > 0) {
            entry.disable_recursion_pending();
        }
        const fs::path name = entry->path().lexically_relative(folder);
        if (!hidden && is_output(name)) {
            names.push_back(name);
        }
    }
    return names;
}

void supersede(const fs::path& folder, const std::vector<fs::path>& names) {
    for (const fs::path& name : names) {
        make_folder(folder / superseded_marks / name.parent_path());
        write_file(folder / superseded_marks / name, "");
    }
}

[[noreturn]] void refuse_other_job(const fs::path& folder, const fs::path& example,
                                   std::vector<std::string> changes) {
    constexpr const char* cure = "choose another folder, or add --force to replace them";
    if (changes.empty()) {
        throw InputError("{}: holds files such as {} with no record of this job; {}", folder.string(),
                         example.string(), cure);
    }
    constexpr std::size_t most_named = 5;
    if (changes.size() > most_named + 1) {
        changes[most_named] = fmt::format("and {} more", changes.size() - most_named);
        changes.resize(most_named + 1);
    }
    throw InputError("{}: holds the files of another job: {}; {}", folder.string(), fmt::join(changes, ", "),
                     cure);
}

} // namespace

JobFolder::JobFolder(fs::path folder, const std::string& record_name, const JobRecord& record,
                     const IsOutput& is_output, const RunOptions& run, InputWatch inputs)
    : folder_(std::move(folder)), record_file_(folder_ / record_name), record_(record), resume_(run.resume),
      inputs_(std::move(inputs)) {
    if (folder_.empty()) {
        throw InputError("-o: is empty; name a folder");
    }
    inputs_.require_unchanged();
    make_folder(folder_);
    // Jobs claim a folder one at a time, and never while a file is being written.
    const FolderLock lock(folder_);
    // A record is written before its frames, so in this order another host's new frames are never strangers.
    const std::vector<fs::path> outputs = existing_outputs(folder_, is_output);
    const std::optional<JobRecord> before = read_record(record_file_);
    const std::vector<std::string> changes =
        before ? differences(*before, record) : std::vector<std::string>{};
    const bool continues = before && changes.empty();
    if (!continues && !outputs.empty() && !run.force) {
        refuse_other_job(folder_, *std::ranges::min_element(outputs), changes);
    }
    claim_from_other_records(run.force);
    if (!continues) {
        supersede(folder_, outputs);
        write_record(record_file_, record);
        return;
    }
    if (before->driver != record.driver) {
        warn("{}: was begun on {}, so its frames may differ slightly from these", folder_.string(),
             before->driver);
    }
    JobRecord continued = *before;
    continued.film = record.film;
    continued.sound = record.sound;
    continued.outputs.insert(record.outputs.begin(), record.outputs.end());
    if (continued.film != before->film || continued.outputs != before->outputs ||
        continued.sound != before->sound) {
        write_record(record_file_, continued);
    }
}

void JobFolder::claim_from_other_records(bool force) const {
    std::set<fs::path> others;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
        if (is_record_name(entry.path().filename()) && entry.path() != record_file_) {
            others.insert(entry);
        }
    }
    for (const fs::path& file : others) {
        std::optional<JobRecord> other = read_record(file);
        std::set<std::string> contested;
        if (other) {
            std::ranges::set_intersection(other->outputs, record_.outputs,
                                          std::inserter(contested, contested.end()));
        }
        if (!other || contested.empty()) {
            continue;
        }
        const std::vector<fs::path> theirs = existing_outputs(
            folder_, [&](const fs::path& name) { return contested.contains(series_of(name)); });
        if (!theirs.empty() && !force) {
            refuse_other_job(folder_, theirs.front(), {"see " + file.filename().string()});
        }
        supersede(folder_, theirs);
        std::erase_if(other->outputs, [&](const std::string& series) { return contested.contains(series); });
        if (other->outputs.empty()) {
            fs::remove(file);
        } else {
            write_record(file, *other);
        }
    }
}

void JobFolder::require_own_record() const {
    const std::lock_guard lock(mutex_);
    const FileStamp stamp = FileStamp::of(record_file_);
    if (stamp == record_stamp_) {
        return;
    }
    const std::optional<JobRecord> now = read_record(record_file_);
    if (!now || !differences(*now, record_).empty() ||
        !std::ranges::includes(now->outputs, record_.outputs)) {
        throw InputError(
            "{}: another job has taken this folder, or {} was removed, so this job has stopped; give each "
            "job its own folder",
            folder_.string(), record_file_.filename().string());
    }
    record_stamp_ = stamp;
}

void JobFolder::require_still_valid() const {
    inputs_.require_unchanged();
    require_own_record();
}

bool JobFolder::has(const fs::path& name) const {
    return !is_superseded(folder_, name) && is_whole_file(folder_ / name);
}

bool JobFolder::needs(const fs::path& name, const fs::path& source) const {
    return !resume_ || !has(name) ||
           (!source.empty() && fs::last_write_time(source) > fs::last_write_time(folder_ / name));
}

void JobFolder::prepare(const std::vector<fs::path>& names) const {
    std::map<fs::path, std::vector<fs::path>> by_folder;
    for (const fs::path& name : names) {
        by_folder[folder_ / name.parent_path()].push_back(name);
    }
    for (const auto& [folder, files] : by_folder) {
        make_folder(folder);
        remove_partial_files(folder, files);
    }
}

void JobFolder::write(const fs::path& name, std::string_view bytes) const {
    const FolderLock lock(folder_, FolderLock::shared);
    require_still_valid();
    write_file(folder_ / name, bytes);
    // The mark goes, then each folder of marks that it leaves empty.
    std::error_code still_in_use;
    fs::path mark = superseded_marks / name;
    while (!mark.empty() && fs::remove(folder_ / mark, still_in_use)) {
        mark = mark.parent_path();
    }
}

std::set<int> those_needed(const std::vector<int>& items, const std::function<bool(int item)>& needs) {
    std::set<int> needed;
    std::mutex mutex;
    parallel_for(static_cast<int>(items.size()), [&](int index) {
        if (needs(items[index])) {
            const std::lock_guard lock(mutex);
            needed.insert(items[index]);
        }
    });
    return needed;
}

bool is_superseded(const fs::path& folder, const fs::path& name) {
    return fs::exists(folder / superseded_marks / name);
}

} // namespace flyover
