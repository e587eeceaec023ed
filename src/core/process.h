#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// A program to run. No shell is involved, so every argument arrives as it is written.
struct ProcessRequest {
    /// The program, sought in PATH unless it has a slash, then its arguments.
    std::vector<std::string> arguments;
    /// Empty for our own working folder.
    std::filesystem::path folder;
    /// Added to our own environment.
    std::map<std::string, std::string> environment;
    std::optional<double> timeout_s;
    /// Polled from another thread. The child has its own process group, so Ctrl-C does not reach it.
    std::function<bool()> cancelled;
    /// Of each stream; a longer one keeps its beginning and its end.
    std::size_t kept_output_bytes = std::size_t{64} << 20U;
};

struct ProcessResult {
    enum class Ending { exited, signalled, timed_out, cancelled, not_started };

    Ending ending = Ending::not_started;
    /// The exit code; the signal if `signalled`; errno if `not_started`.
    int code = 0;
    std::string output;
    std::string errors;

    bool succeeded() const { return ending == Ending::exited && code == 0; }
    /// Follows the program's name in a sentence: "exited with code 3".
    std::string describe() const;
};

/// A running program whose standard input we write. Whatever it started is killed when it ends, and so is
/// the program itself if this object is destroyed first.
class ChildProcess {
public:
    explicit ChildProcess(ProcessRequest request);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    bool started() const;
    /// Blocks until the bytes are taken. False if the program no longer reads: `finish` then says why.
    bool write(std::string_view bytes);
    /// Closes the input and waits for the end. Call it once.
    ProcessResult finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Runs a program to its end, with empty input.
ProcessResult run_process(ProcessRequest request);

/// The arguments as one line that a POSIX shell would split into the same words, for showing to users.
std::string shell_line(const std::vector<std::string>& arguments);

} // namespace flyover
