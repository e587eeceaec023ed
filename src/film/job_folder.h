#pragma once

#include "core/frame_selection.h"
#include "film/job_record.h"

#include <functional>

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
/// been written again, so that no resumed run and no video takes it for this job's.
class JobFolder {
public:
    /// Whether the job could write a file of this name, relative to the folder.
    using IsOutput = std::function<bool(const std::filesystem::path& name)>;

    /// Makes the folder and writes the record. Throws an InputError, naming what differs, if the folder holds
    /// outputs of another job and `force` is not set.
    JobFolder(std::filesystem::path folder, const std::string& record_name, const JobRecord& record,
              const IsOutput& is_output, const RunOptions& run);

    const std::filesystem::path& path() const { return folder_; }

    /// Where another kind of job has left its record too, the outputs that both write are its own. Throws an
    /// InputError unless `force`, which supersedes them.
    void take_over_from(const std::string& record_name, const IsOutput& is_output, bool force) const;

    bool has(const std::filesystem::path& name) const;
    /// False for a file that the job has, when resuming, unless it is older than the `source` it is made
    /// from.
    bool needs(const std::filesystem::path& name, const std::filesystem::path& source = {}) const;
    /// Removes what killed runs left of files that this one is about to write.
    void prepare(const std::vector<std::filesystem::path>& names) const;
    void write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    const std::filesystem::path folder_;
    const bool resume_;
};

/// Whether a file is left from a job that another has replaced.
bool is_superseded(const std::filesystem::path& folder, const std::filesystem::path& name);

} // namespace flyover
