#pragma once

#include "config/table.h"

namespace flyover::config {

/// What a document said, for telling whether two jobs are the same and naming what differs.
struct Summary {
    /// Every given key, dotted, with its value in one canonical spelling.
    std::map<std::string, std::string> values;
    /// Every file or folder that a key names, by that key.
    std::map<std::string, std::filesystem::path> files;
};

/// Reads a TOML file, with "KEY=VALUE" overrides applied, into the variables that `declare` names.
/// A table absent from the file leaves its variables alone, and its `require` calls are not made.
/// File names in the overrides are relative to `override_folder`, by default the working folder.
Summary read_document(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                      const Table::Declare& declare, const std::filesystem::path& override_folder = {});

/// The same for text that need not be on disk; `file` names it in messages and places relative names.
Summary read_document_text(std::string_view text, const std::filesystem::path& file,
                           const std::vector<std::string>& overrides, const Table::Declare& declare,
                           const std::filesystem::path& override_folder = {});

} // namespace flyover::config
