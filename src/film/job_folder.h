#pragma once

#include "core/file_stamps.h"
#include "core/frame_selection.h"
#include "film/job_record.h"

#include <functional>
#include <mutex>

namespace flyover {

/// Which part of a job one process does, and what it does about files that are already there.
struct RunOptions {
    /// As `--frames` takes them; empty for all.
    std::string frames;
    Shard shard;
    bool resume = false;
    bool force = false;
};

/// A folder that one job writes into, from any number of threads, processes and hosts.
///
/// `force` deletes nothing. It marks the other job's files as superseded, and each stays marked until it has
/// been written again, so that no resumed run and no video takes it for this job's. If the other job is still
/// running, it stops at its next file.
class JobFolder {
public:
    /// Whether the job could write a file of this name, relative to the folder.
    using IsOutput = std::function<bool(const std::filesystem::path& name)>;

    /// Makes the folder and writes the record. Throws an InputError, naming what differs, if the folder holds
    /// outputs of another job, of this kind or any other, and `force` is not set.
    JobFolder(std::filesystem::path folder, const std::string& record_name, const JobRecord& record,
              const IsOutput& is_output, const RunOptions& run, InputWatch inputs = {});

    const std::filesystem::path& path() const { return folder_; }

    /// Like `write`, throws an InputError if an input has changed or another job has taken the folder.
    void require_still_valid() const;

    /// Whether the file is this job's, and whole.
    bool has(const std::filesystem::path& name) const;
    /// False for a file that the job has, when resuming, unless it is older than the `source` it is made
    /// from.
    bool needs(const std::filesystem::path& name, const std::filesystem::path& source = {}) const;
    /// Removes what killed runs left of files that this one is about to write.
    void prepare(const std::vector<std::filesystem::path>& names) const;
    void write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    void claim_from_other_records(bool force) const;
    void require_own_record() const;

    const std::filesystem::path folder_;
    const std::filesystem::path record_file_;
    const JobRecord record_;
    const bool resume_;
    const InputWatch inputs_;
    mutable std::mutex mutex_;
    /// Of the record when it was last seen to be this job's.
    mutable std::optional<FileStamp> record_stamp_;
};

/// Asks on all cores, since `JobFolder::needs` reads the files.
std::set<int> those_needed(const std::vector<int>& items, const std::function<bool(int item)>& needs);

/// Whether a file is left from a job that another has replaced.
bool is_superseded(const std::filesystem::path& folder, const std::filesystem::path& name);

} // namespace flyover
