#pragma once

#include "core/files.h"

#include <filesystem>
#include <string_view>

namespace flyover::testing {

std::filesystem::path source_file(std::string_view relative);
std::filesystem::path flyover_program();

/// A file of the optional folder of real data, `../shared`, beside the checkout.
std::filesystem::path shared_file(std::string_view relative);

/// A new, empty folder that is removed with its contents at the end of the test.
class ScratchFolder : public TemporaryFolder {
public:
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }

    /// Writes a file, making its folders, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view contents) const;
};

} // namespace flyover::testing

#define SKIP_WITHOUT_SHARED_DATA()                                                                           \
    if (!std::filesystem::exists(::flyover::testing::shared_file("data"))) {                                 \
        GTEST_SKIP() << "the real data in ../shared is absent";                                              \
    }
