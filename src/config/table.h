#pragma once

#include "config/curve.h"
#include "core/log.h"

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace flyover::config {

struct Key {
    std::string_view name;
    /// Such as "m" or "degrees"; empty if there is none.
    std::string_view unit;
    /// One line for the reference page. For an optional value it says what happens without one.
    std::string_view help;
};

/// Both ends are allowed.
struct Range {
    double least;
    double most;
};

inline constexpr Range key_time_range{0, 1e6};
using TextLists = std::vector<std::pair<std::string, std::vector<std::string>>>;

enum class Kind { number, boolean, text, array, table };

/// Where keys are declared. A section's `declare_keys(Table&, Settings&)` names each key once, beside the
/// variable that receives it, whose initial value is the default. The same function reads a document and
/// describes itself for the reference page, so it must declare every key whatever the values are.
class Table {
public:
    using Declare = std::function<void(Table&)>;

    virtual ~Table() = default;

    virtual void number(const Key& key, double& value, Range range) = 0;
    virtual void number(const Key& key, std::optional<double>& value, Range range) = 0;
    /// A list of `{ time, value }`. `Timeline` declares it as the other form of a number.
    virtual void curve(const Key& key, Curve& keys, Range range) = 0;
    virtual void integer(const Key& key, int& value, Range range) = 0;
    virtual void boolean(const Key& key, bool& value) = 0;
    virtual void text(const Key& key, std::string& value) = 0;
    /// A list of texts, or a single one.
    virtual void texts(const Key& key, std::vector<std::string>& values) = 0;
    /// A table of texts under any names.
    virtual void text_map(const Key& key, std::map<std::string, std::string>& values) = 0;
    /// A table of lists under any names, in the document's order. Numbers and booleans come as text.
    virtual void text_lists(const Key& key, TextLists& lists) = 0;
    /// A table of dotted keys, each given back as "KEY=VALUE" in the form that `--set` takes.
    virtual void overrides(const Key& key, std::vector<std::string>& values) = 0;
    /// A file or folder, resolved against the document's folder, or the working folder for `--set`.
    virtual void file(const Key& key, std::filesystem::path& value) = 0;
    /// A list of files, or a single one.
    virtual void files(const Key& key, std::vector<std::filesystem::path>& values) = 0;
    virtual void date_time(const Key& key, std::optional<double>& unix_s) = 0;
    virtual void table(const Key& key, const Declare& declare) = 0;
    /// Declares a key that has two forms: `matching` where its value is of `kind`, else `other`.
    virtual void either(std::string_view name, Kind kind, const Declare& matching, const Declare& other) = 0;

    /// Whether the document gives this key.
    virtual bool has(std::string_view name) const = 0;
    /// "FILE:LINE: dotted.key" of a key, or of this table if the key is absent or `name` is empty: the start
    /// of any later message about it.
    virtual std::string origin(std::string_view name) const = 0;
    /// Refuses the document unless `holds`. Unknown keys are reported first, as a typo is the likelier cause.
    virtual void require(bool holds, std::string_view name, const std::string& problem_and_cure) = 0;

    /// Refuses a list, such as one of "shots", that is longer than `most`.
    void limit_count(std::string_view name, std::size_t count, std::size_t most, std::string_view items,
                     std::string_view cure = "use fewer") {
        require(count <= most, name, fmt::format("the limit is {} {}; {}", most, items, cure));
    }

    /// Warns of each of these keys that is given, unless `used`. It is no error, since `--set` may switch a
    /// model and leave the other's keys behind.
    void warn_unless(bool used, std::initializer_list<std::string_view> names, std::string_view needs) const {
        for (const std::string_view name : names) {
            if (!used && has(name)) {
                warn("{}: has no effect without {}", origin(name), needs);
            }
        }
    }

    template <std::size_t Count>
    void numbers(const Key& key, std::array<double, Count>& values, Range range) {
        number_array(key, values, range, true);
    }

    template <std::size_t Count>
    void numbers(const Key& key, std::optional<std::array<double, Count>>& values, Range range) {
        std::array<double, Count> given = values.value_or(std::array<double, Count>{});
        number_array(key, given, range, values.has_value());
        if (has(key.name)) {
            values = given;
        }
    }

    template <typename Value>
    void choice(const Key& key, Value& value, const std::vector<std::pair<std::string, Value>>& choices) {
        std::vector<std::string> names;
        std::optional<std::size_t> index;
        for (const auto& [name, meaning] : choices) {
            if (meaning == value && !index) {
                index = names.size();
            }
            names.push_back(name);
        }
        one_of(key, index, names);
        if (index) {
            value = choices[*index].second;
        }
    }

    /// A table whose settings exist only if the document has it.
    template <typename Settings, typename DeclareItem>
    void optional_table(const Key& key, std::optional<Settings>& value, DeclareItem declare) {
        Settings given{};
        table(key, [&](Table& inner) { declare(inner, given); });
        if (has(key.name)) {
            value = std::move(given);
        }
    }

    /// An array of tables, which replaces `items` if the document has it.
    template <typename Item, typename DeclareItem>
    void list(const Key& key, std::vector<Item>& items, DeclareItem declare) {
        std::vector<Item> given;
        each_table(key, [&](Table& inner) { declare(inner, given.emplace_back()); });
        if (has(key.name)) {
            items = std::move(given);
        }
    }

protected:
    virtual void number_array(const Key& key, std::span<double> values, Range range, bool is_default) = 0;
    virtual void one_of(const Key& key, std::optional<std::size_t>& index,
                        const std::vector<std::string>& names) = 0;
    virtual void each_table(const Key& key, const Declare& declare) = 0;
};

} // namespace flyover::config
