#include "film/job_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace flyover {
namespace {

namespace fs = std::filesystem;

constexpr const char* superseded_marks = ".flyover-superseded";

/// Makes processes that start together claim a folder one at a time, where its file system has locks.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(descriptor_, LOCK_EX);
    }
    ~FolderLock() { close(descriptor_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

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
                     const IsOutput& is_output, const RunOptions& run)
    : folder_(std::move(folder)), resume_(run.resume) {
    if (folder_.empty()) {
        throw InputError("-o: is empty; name a folder");
    }
    make_folder(folder_);
    const FolderLock lock(folder_);
    // A record is written before its frames, so in this order another host's new frames are never strangers.
    const std::vector<fs::path> outputs = existing_outputs(folder_, is_output);
    const std::optional<JobRecord> before = read_record(folder_ / record_name);
    const std::vector<std::string> changes =
        before ? differences(*before, record) : std::vector<std::string>{};
    if (before && changes.empty()) {
        if (before->driver != record.driver) {
            warn("{}: was begun on {}, so its frames may differ slightly from these", folder_.string(),
                 before->driver);
        }
        if (before->film != record.film) {
            write_record(folder_ / record_name, record);
        }
        return;
    }
    if (!outputs.empty() && !run.force) {
        refuse_other_job(folder_, *std::ranges::min_element(outputs), changes);
    }
    supersede(folder_, outputs);
    write_record(folder_ / record_name, record);
}

void JobFolder::take_over_from(const std::string& record_name, const IsOutput& is_output, bool force) const {
    const FolderLock lock(folder_);
    const std::vector<fs::path> outputs =
        read_record(folder_ / record_name) ? existing_outputs(folder_, is_output) : std::vector<fs::path>{};
    if (outputs.empty()) {
        return;
    }
    if (!force) {
        refuse_other_job(folder_, outputs.front(), {"see " + record_name});
    }
    supersede(folder_, outputs);
    fs::remove(folder_ / record_name);
}

bool JobFolder::has(const fs::path& name) const {
    std::error_code absent;
    // A power cut can leave a file that was renamed before its bytes reached the disk.
    const bool empty = fs::file_size(folder_ / name, absent) == 0;
    return !absent && !empty && !is_superseded(folder_, name);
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
    write_file(folder_ / name, bytes);
    // The mark goes, then each folder of marks that it leaves empty.
    std::error_code still_in_use;
    fs::path mark = superseded_marks / name;
    while (!mark.empty() && fs::remove(folder_ / mark, still_in_use)) {
        mark = mark.parent_path();
    }
}

bool is_superseded(const fs::path& folder, const fs::path& name) {
    return fs::exists(folder / superseded_marks / name);
}

} // namespace flyover
