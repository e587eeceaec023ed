#include "config/document.h"

#include "config/table_reader.h"
#include "core/error.h"
#include "core/files.h"

namespace flyover::config {
namespace {

constexpr std::uintmax_t largest_document_bytes = 16U << 20U;

void summarise(const toml::node& node, const std::string& path, Summary& summary) {
    if (const toml::table* table = node.as_table(); table != nullptr && !table->empty()) {
        for (const auto& [name, value] : *table) {
            summarise(value, fmt::format("{}{}{}", path, path.empty() ? "" : ".", name.str()), summary);
        }
    } else if (node.is_array_of_tables()) {
        std::size_t index = 0;
        for (const toml::node& item : *node.as_array()) {
            summarise(item, fmt::format("{}[{}]", path, index++), summary);
        }
    } else {
        summary.values[path] = spell(node);
    }
}

} // namespace

Summary read_document(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                      const Table::Declare& declare, const std::filesystem::path& override_folder) {
    return read_document_text(read_file(file, largest_document_bytes), file, overrides, declare,
                              override_folder);
}

Summary read_document_text(std::string_view text, const std::filesystem::path& file,
                           const std::vector<std::string>& overrides, const Table::Declare& declare,
                           const std::filesystem::path& override_folder) {
    Source source{.file = file, .override_folder = override_folder, .root = parse_toml(text, file)};
    for (const std::string& assignment : overrides) {
        apply_override(source, assignment);
    }
    Reading reading{.source = source, .declare = declare};
    TableReader::read(reading, {.node = &source.root}, declare);
    if (reading.refusal) {
        throw InputError("{}", *reading.refusal);
    }
    summarise(source.root, "", reading.summary);
    return std::move(reading.summary);
}

} // namespace flyover::config
