#include "support/places.h"

#include "core/files.h"

#include <cstdlib>
#include <stdexcept>

namespace flyover::testing {

std::filesystem::path source_file(std::string_view relative) {
    return std::filesystem::path(FLYOVER_SOURCE_DIR) / relative;
}

std::filesystem::path flyover_program() {
    return std::filesystem::path(FLYOVER_BINARY_DIR) / "flyover";
}

std::filesystem::path shared_file(std::string_view relative) {
    return std::filesystem::path(FLYOVER_SOURCE_DIR).parent_path() / "shared" / relative;
}

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "flyover-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make a scratch folder");
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    make_folder(file.parent_path());
    write_file(file, contents);
    return file;
}

} // namespace flyover::testing
