#include "core/files.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <set>
#include <unistd.h>

namespace flyover {
namespace {

/// A wrong name is the user's to correct; anything else is the machine's failure.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::error_code cause) {
    if (cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory ||
        cause == std::errc::is_a_directory || cause == std::errc::file_exists ||
        cause == std::errc::filename_too_long) {
        throw InputError("{}: cannot write: {}; choose another name", path.string(), cause.message());
    }
    const bool forbidden = cause == std::errc::permission_denied || cause == std::errc::read_only_file_system;
    throw MachineError("{}: cannot write: {}; {}", path.string(), cause.message(),
                       forbidden ? "choose a folder that you may write to"
                                 : "free some disk space or choose another folder");
}

/// A hash stands for the name, which may be too long to add to.
std::string temporary_stem(const std::filesystem::path& file) {
    return fmt::format(".flyover-partial-{:016x}", std::hash<std::string>()(file.filename().string()));
}

} // namespace

void require_regular_file(const std::filesystem::path& file) {
    std::error_code cause;
    const std::filesystem::file_status status = std::filesystem::status(file, cause);
    if (!std::filesystem::exists(status)) {
        throw InputError("{}: no such file; check its name and folder", file.string());
    }
    if (!std::filesystem::is_regular_file(status)) {
        throw InputError("{}: is {}; name an ordinary file", file.string(),
                         std::filesystem::is_directory(status) ? "a folder" : "a pipe or a device");
    }
}

std::string read_file(const std::filesystem::path& file, std::uintmax_t limit_bytes) {
    require_regular_file(file);
    const std::uintmax_t size_bytes = std::filesystem::file_size(file);
    if (size_bytes > limit_bytes) {
        throw InputError("{}: has {} bytes, and the limit for this kind of file is {}; use a smaller one",
                         file.string(), size_bytes, limit_bytes);
    }
    std::string bytes(size_bytes, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size_bytes))) {
        throw InputError("{}: cannot read it; check its permissions", file.string());
    }
    return bytes;
}

std::filesystem::path temporary_name(const std::filesystem::path& file) {
    std::random_device random;
    return file.parent_path() / fmt::format("{}.{:08x}{:08x}", temporary_stem(file), random(), random());
}

void remove_partial_files(const std::filesystem::path& folder,
                          const std::vector<std::filesystem::path>& files) {
    std::set<std::string> stems;
    std::ranges::transform(files, std::inserter(stems, stems.end()), temporary_stem);
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (stems.contains(entry.path().stem().string())) {
            std::filesystem::remove(entry.path(), ignored);
        }
    }
}

void write_file(const std::filesystem::path& file, std::string_view bytes, Durability durability) {
    const std::filesystem::path partial = temporary_name(file);
    std::FILE* stream = std::fopen(partial.c_str(), "wbxe");
    if (stream == nullptr) {
        fail_to_write(file, {errno, std::generic_category()});
    }
    std::error_code cause;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() ||
        (durability == Durability::synced &&
         (std::fflush(stream) != 0 || (fsync(fileno(stream)) != 0 && errno != EINVAL)))) {
        cause = {errno, std::generic_category()};
    }
    if (std::fclose(stream) != 0 && !cause) {
        cause = {errno, std::generic_category()};
    }
    if (!cause) {
        std::filesystem::rename(partial, file, cause);
    }
    if (cause) {
        std::remove(partial.c_str());
        fail_to_write(file, cause);
    }
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code cause;
    if (!folder.empty()) {
        std::filesystem::create_directories(folder, cause);
    }
    if (cause) {
        fail_to_write(folder, cause);
    }
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern =
        std::filesystem::absolute(std::filesystem::temp_directory_path()) / "flyover-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw MachineError("{}: cannot make a temporary folder; free some space or set TMPDIR", pattern);
    }
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string lowercase_extension(const std::filesystem::path& file) {
    return lowercase(file.extension().string());
}

} // namespace flyover
