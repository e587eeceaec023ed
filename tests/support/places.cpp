#include "support/places.h"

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

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
    std::filesystem::path file = path() / name;
    make_folder(file.parent_path());
    write_file(file, contents);
    return file;
}

} // namespace flyover::testing
