#pragma once

#include "config/description.h"

namespace flyover::config {

/// All that is said about one kind of document.
struct Reference {
    std::string title;
    /// Markdown.
    std::string introduction;
    std::vector<KeyDescription> keys;
    /// Kinds of value that many keys take; see `share_forms`.
    std::vector<KeyDescription> shared;
    std::vector<std::string> required;
};

/// Text with the marks that would break a Markdown table escaped.
std::string table_cell(std::string_view text);

/// A section for each table, with a row for each key. Tables with the same keys are described once.
std::string markdown_page(const Reference& reference);

/// A JSON Schema, draft 7, which TOML editors use for completion.
std::string json_schema(const Reference& reference);

} // namespace flyover::config
