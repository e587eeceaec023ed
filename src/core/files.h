#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// Throws an InputError unless `file` is a regular file. Pipes and devices could block for ever.
void require_regular_file(const std::filesystem::path& file);

/// The bytes of a regular file, refused unread if it is larger than `limit_bytes`.
std::string read_file(const std::filesystem::path& file, std::uintmax_t limit_bytes = 2ULL << 30U);

enum class Durability { cached, synced };

/// Writes under a temporary name and renames, so that `file` is always either whole or as it was.
void write_file(const std::filesystem::path& file, std::string_view bytes,
                Durability durability = Durability::cached);

/// A hidden name beside `file` that no other thread, process or host will choose.
std::filesystem::path temporary_name(const std::filesystem::path& file);

/// Removes what killed processes left in `folder` under the temporary names of `files`.
void remove_partial_files(const std::filesystem::path& folder,
                          const std::vector<std::filesystem::path>& files);

/// Makes a folder and its parents. An empty path is the working folder.
void make_folder(const std::filesystem::path& folder);

/// A new folder that is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Such as ".png" for "Frame.PNG".
std::string lowercase_extension(const std::filesystem::path& file);

} // namespace flyover
