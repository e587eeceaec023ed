#pragma once

#include "cli/command.h"
#include "film/job_folder.h"
#include "film/shoot.h"

// Groups of options that several commands take. Each adds its own to a command's list.
namespace flyover {

/// --set, --size, --quality, --samples, --device, --shaders and --contexts.
struct DrawingArguments {
    std::vector<std::string> overrides;
    OutputOptions output;

    void declare(std::vector<Option>& options);
    ShootOptions shoot() const;

private:
    std::string device_ = ShootOptions().device;
    std::string shader_folder_;
    std::optional<int> contexts_;
};

/// --frames, --shard, --resume and --force.
class RunArguments {
public:
    void declare(std::vector<Option>& options);
    RunOptions run() const;

private:
    RunOptions run_;
    std::string shard_ = "1/1";
};

/// --operator, --metering, --key, --ev, --exposure, --gamma, --white, --bloom, --dither and
/// --luminance-range.
class ToneArguments {
public:
    void declare(std::vector<Option>& options);
    /// Those that were given.
    ToneValues values() const;

private:
    std::map<std::string, std::optional<std::string>> texts_;
};

} // namespace flyover
