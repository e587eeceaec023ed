#pragma once

#include "config/document.h"

namespace flyover::config::sample {

struct Stop {
    double time_s = 0;
    std::string label;
};

/// A small document with most kinds of key.
struct Settings {
    double speed = 5;
    int count = 1;
    bool lights = false;
    std::string name;
    bool loops = false;
    std::array<double, 2> size{4, 3};
    std::filesystem::path map;
    std::optional<double> start_unix_s;
    std::vector<Stop> stops;

    void declare(Table& root) {
        root.text({"name", "", "What it is called"}, name);
        root.table({"trip", "", "The journey"}, [&](Table& table) {
            table.number({"speed", "m/s", "How fast"}, speed, {0, 40});
            table.integer({"count", "", "How many"}, count, {1, 9});
            table.boolean({"lights", "", "On | off"}, lights);
            table.choice({"shape", "", "Its shape"}, loops, {{"line", false}, {"loop", true}});
            table.numbers({"size", "m", "Width and depth"}, size, {0, 100});
            table.file({"map", "", "A picture"}, map);
            table.date_time({"start", "", "When"}, start_unix_s);
            table.list({"stop", "", "A halt"}, stops, [](Table& item, Stop& stop) {
                item.number({"time", "s", "When"}, stop.time_s, {0, 100});
                item.text({"label", "", "Its sign"}, stop.label);
                item.require(item.has("time"), "", "give it a time");
            });
        });
    }
};

inline Settings read(std::string_view text, const std::vector<std::string>& overrides = {}) {
    Settings settings;
    read_document_text(text, "trips/a.toml", overrides, [&](Table& root) { settings.declare(root); });
    return settings;
}

} // namespace flyover::config::sample
