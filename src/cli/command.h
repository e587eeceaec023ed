#pragma once

#include "core/error.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace flyover {

/// A flag, an option or a positional argument, and the variable that receives it.
struct Option {
    /// "-o,--output" for an option, or "SCENE" for a positional argument.
    std::string names;
    /// What the help calls the value, such as "DIR", or "DIR..." if several may follow. Empty for flags and
    /// positional arguments.
    std::string value_name;
    std::string help;
    /// Numbers are decimal and finite. A list is a repeatable option, or all remaining arguments.
    std::variant<bool*, std::string*, std::filesystem::path*, std::optional<std::string>*,
                 std::optional<int>*, std::optional<double>*, std::vector<std::string>*>
        target;
    bool required = false;

    bool is_positional() const { return !names.starts_with('-'); }
    bool takes_the_rest() const {
        return is_positional() && std::holds_alternative<std::vector<std::string>*>(target);
    }
};

struct CommandHelp {
    std::string name;
    std::string summary;
    /// Whole command lines.
    std::vector<std::string> examples;
};

/// A subcommand: it declares its options, then calls the modules and prints.
class Command {
public:
    virtual ~Command() = default;
    virtual CommandHelp help() const = 0;
    /// `--json` and `--quiet` are added to every command.
    virtual std::vector<Option> options() = 0;
    /// With `json`, writes one JSON document to standard output and nothing else there.
    virtual ExitCode run(bool json) = 0;
};

inline std::vector<std::unique_ptr<Command>>& all_commands() {
    static std::vector<std::unique_ptr<Command>> commands;
    return commands;
}

/// Each command's file defines one of these, which adds the command to the program.
template <typename SomeCommand>
struct Registration {
    Registration() { all_commands().push_back(std::make_unique<SomeCommand>()); }
};

} // namespace flyover
