#include "core/files.h"

#include "core/error.h"
#include "core/suggest.h"
#include "support/places.h"

#include <gmock/gmock.h>

#include <csignal>
#include <sys/resource.h>

namespace flyover {
namespace {

TEST(Files, AFailedWriteKeepsTheOldFileAndLeavesNoOther) {
    const testing::ScratchFolder folder;
    const auto file = folder.write("frame.png", "old");
    rlimit original{};
    getrlimit(RLIMIT_FSIZE, &original);
    const rlimit small{16, original.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THROW(write_file(file, std::string(100, 'x')), MachineError);
    setrlimit(RLIMIT_FSIZE, &original);

    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, RefusesFoldersMissingFilesAndFilesPastTheLimit) {
    const testing::ScratchFolder folder;
    EXPECT_THROW(read_file(folder.path()), InputError);
    EXPECT_THROW(read_file(folder / "absent"), InputError);
    EXPECT_THROW(read_file(folder.write("large", "12345"), 4), InputError);
}

TEST(Suggest, NamesTheNearestOrListsAll) {
    const std::vector<std::string> known{"latitude", "longitude", "seed"};
    EXPECT_EQ(suggest("lattitude", known), "did you mean 'latitude'?");
    EXPECT_EQ(suggest("lon", known), "did you mean 'longitude'?");
    EXPECT_EQ(suggest("colour", known), "expected one of: latitude, longitude, seed");
}

} // namespace
} // namespace flyover
