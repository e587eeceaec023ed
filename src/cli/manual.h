#pragma once

#include "cli/command.h"

// Documents that are made from the commands' own declarations, so that they cannot drift from them.

namespace flyover {

struct DeclaredCommand {
    CommandHelp help;
    std::vector<Option> options;
};

/// As roff.
std::string man_page(const std::vector<DeclaredCommand>& commands);

/// A script for bash to source.
std::string bash_completion(const std::vector<DeclaredCommand>& commands);

} // namespace flyover
