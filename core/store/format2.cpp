#include "core/base/random.h"
#include "core/store/number_codes.h"
#include "core/store/schema/table_schema.h"
#include "core/store/sections.h"

// Format 2 was the trainer's memory as one map, with enumerations by number and posteriors as flat vectors.
// The lists of names and sizes here are that format's, and never follow the rest of the code. Its optimisers
// are of an earlier search, and are dropped.
namespace prunescope {
namespace {

std::vector<QCborValue> itemsOf(const QCborValue& list) {
    const QCborArray array = list.toArray();
    return {array.begin(), array.end()};
}

/// A map that is being rewritten.
class Map : public QCborMap {
public:
    Map() = default;
    Map(const QCborValue& value) : QCborMap(value.toMap()) {} // NOLINT(*-explicit-*)

    QCborValue at(const char* key) const { return value(QLatin1String(key)); }
    Map& set(const char* key, const QCborValue& item) {
        insert(QLatin1String(key), item);
        return *this;
    }
    /// Puts its name in place of an enumeration's number. A null stays as it is.
    Map& name(const char* key, const QStringList& names) {
        return at(key).isInteger() ? set(key, names.value(at(key).toInteger())) : *this;
    }
    /// Puts change(value) in place of a map, or of each map in an array.
    Map& change(const char* key, const std::function<QCborMap(Map)>& change) {
        if (at(key).isMap()) {
            return set(key, change(at(key)));
        }
        QCborArray changed;
        for (const QCborValue& each : itemsOf(at(key))) {
            changed.append(change(each));
        }
        return at(key).isArray() ? set(key, changed) : *this;
    }
};

template <typename Number>
std::vector<Number> numbersOf(const QCborValue& array) {
    const QByteArray bytes = array.taggedValue().toByteArray();
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    std::ranges::copy(QByteArrayView(bytes).first(std::ssize(numbers) * Index{sizeof(Number)}),
                      reinterpret_cast<char*>(numbers.data()));
    return numbers;
}

Map mapOf(const std::function<void(Fields&)>& list) {
    QByteArray bytes;
    QCborStreamWriter writer(&bytes);
    Fields::Shared shared;
    Fields fields(writer, shared);
    writer.startMap();
    list(fields);
    writer.endMap();
    return QCborValue::fromCbor(bytes);
}

QCborValue toCbor(const auto& value) {
    return mapOf([&](Fields& fields) { fields("value", value); }).at("value");
}

/// Cuts a flat vector into the matrices that lie one after another in it.
class Slicer {
public:
    Slicer(const QCborValue& vector, Index numberBytes)
        : tag_(vector[2].tag()), bytes_(vector[2].taggedValue().toByteArray()), numberBytes_(numberBytes) {}

    QCborArray next(qint64 rows, qint64 columns) {
        const Index size = rows * columns * numberBytes_;
        return {rows, columns, QCborValue(tag_, bytes_.mid(std::exchange(offset_, offset_ + size), size))};
    }

private:
    QCborTag tag_;
    QByteArray bytes_;
    Index numberBytes_;
    Index offset_ = 0;
};

QCborMap settingsFrom(Map settings) {
    return settings.name("method", {"nfa", "lococode"}).name("start", {"auto", "pca", "graph", "both"});
}

QCborMap tableFrom(Map table) {
    return table.change("columns", [](Map column) {
        return column.name("role", {"used", "label", "ignored"})
            .set("texts_as_read", false)
            .set("numbers_as_read_but",
                 column.at("numbers_as_read").toBool() ? toCbor(std::vector<int>()) : nullptr);
    });
}

QCborMap viewFrom(Map view) {
    view.name("page", {"plots", "units", "weights", "network", "sources", "fit", "compare"})
        .set("map_colour", nullptr);
    return view.change("sweep", [](Map sweep) { return sweep.name("part", {"unit", "source", "column"}); });
}

QCborMap comparedFrom(Map run) {
    run.change("settings", settingsFrom).name("stop", {"converged", "iteration-limit", "interrupted"});
    run.change("holdout", [&](Map score) { return score.set("factors", run.at("sources")); });
    return run.set("costs", toCbor(packedSeries(numbersOf<double>(run.at("costs")))));
}

/// Format 2 chose these anew on opening: evenly spaced rows, 1,250 at random, and some for each sparse
/// column.
std::vector<Index> sampleRowsOf(const Dataset& data) {
    std::vector<Index> rows = data.shown.list();
    std::vector<bool> isTaken(data.rows);
    std::ranges::for_each(rows, [&](Index row) { isTaken[row] = true; });
    const auto take = [&](Index row) {
        if (!isTaken[row]) {
            isTaken[row] = true;
            rows.push_back(row);
        }
    };
    Random random(0, Random::Stream::Sampling);
    for (Index i = 0; i < 1250; ++i) {
        take(static_cast<Index>(random.uniform() * static_cast<double>(data.rows)));
    }
    for (Index first = 0; first < std::ssize(data.values); first += data.rows) {
        std::vector<Index> seen = RowSample(data.rows).list();
        const auto isGap = [&](Index row) { return std::isnan(data.values[first + row]); };
        if (std::ranges::count_if(rows, std::not_fn(isGap)) < 100) {
            std::erase_if(seen, isGap);
            for (Index i = 0; i < std::ssize(seen); i += piecesOf(std::ssize(seen), 100)) {
                take(seen[i]);
            }
        }
    }
    return data.rows <= 10'000 || 2 * std::ssize(rows) > data.rows ? std::vector<Index>() : rows;
}

/// The scales and the held-out cells are as prepareDataset makes them. The permanent samples notice if it
/// stops doing so.
Dataset datasetFor(const Table& table, const Map& settings) {
    Dataset data =
        prepareDataset(table, settings.at("standardise").toBool(), settings.at("holdout").toDouble());
    std::vector<Index> even;
    for (Index row = 0; row < data.rows; row += piecesOf(data.rows, 5000)) {
        even.push_back(row);
    }
    data.shown = RowSample(data.rows, std::move(even));
    data.sample = sampleRowsOf(data);
    return data;
}

QCborArray originsFor(const Map& settings, bool isTry) {
    const QString start = settings.at("method") == "nfa" ? settings.at("start").toString() : "pca";
    const bool usesBoth = start == "both" || (start == "auto" && settings.at("sources").toInteger() <= 3);
    QCborArray origins;
    for (qint64 restart = 0; restart < std::clamp<qint64>(settings.at("restarts").toInteger(), 1, 100);
         ++restart) {
        for (const bool fromGraph : {false, true}) {
            if (usesBoth || fromGraph == (start == "graph")) {
                origins.append(Map().set("restart", restart).set("from_neighbour_graph", fromGraph));
            }
        }
    }
    return isTry ? QCborArray{origins.first()} : origins;
}

QCborMap groupsFrom(const Map& layout, const QCborValue& values) {
    const auto countOf = [&](const char* part, const char* state) -> qint64 {
        return std::ssize(numbersOf<Index>(Map(layout.at(part)).at(state)));
    };
    const qint64 columns = layout.at("columns").toInteger();
    const qint64 units = countOf("units", "awake") + countOf("units", "asleep");
    const qint64 awake = countOf("sources", "awake");
    const qint64 sources = awake + countOf("sources", "asleep");
    Slicer slicer(values, sizeof(double));
    Map groups;
    const auto add = [&](const char* symbol, qint64 height, qint64 width, bool hasVariance = true) {
        Map group;
        group.set("mean", slicer.next(height, width));
        groups.set(symbol, hasVariance ? group.set("log_variance", slicer.next(height, width)) : group);
    };
    add("A", units, sources);
    add("a", units, 1);
    add("B", columns, units);
    add("b", columns, 1);
    add("v_x", columns, 1);
    add("v_s", sources, 1);
    add("v_B", units, 1);
    for (const char* symbol : {"m_a", "v_a", "m_b", "v_b", "m_vx", "v_vx", "m_vs", "v_vs", "m_vB", "v_vB"}) {
        add(symbol, 1, 1);
    }
    add("s", layout.at("rows").toInteger(), awake);
    add("R", awake, awake, false);
    for (const char* symbol : {"m_z", "v_z", "logit_z"}) {
        add(symbol, awake, layout.at("components").toInteger(), false);
    }
    return groups;
}

Map nfaModelFrom(const Map& layout, const QCborValue& values, Map progress, double share) {
    for (const auto& [part, key] : {std::pair{"units", "units_in_use"}, {"sources", "sources_in_use"}}) {
        QCborArray inUse;
        for (const QCborValue& each : itemsOf(Map(progress.at("usage")).at(part))) {
            inUse.append(Map(each).at("on"));
        }
        progress.set(key, inUse);
    }
    progress.name("phase", {"learn-weights", "learn-sources", "prune", "search", "learn-mixture", "separate",
                            "converged"});
    progress.set("kept_by", nullptr).set("refused_by", nullptr).set("leaves_correlation", false);
    progress.set("holds_priors_wide", false)
        .name("start", {"pca", "graph"})
        .set("holds_unit_off", progress.at("holds_unit_off").toBool());
    return Map()
        .set("layout", layout)
        .set("progress", progress)
        .set("share", share)
        .set("rounding", "none")
        .set("groups", groupsFrom(layout, values));
}

Map lococodeModelFrom(Map progress) {
    const qint64 columns = progress.at("columns").toInteger();
    const qint64 units = progress.at("units").toInteger();
    Slicer slicer(progress.at("weights"), sizeof(float));
    progress.set("in", slicer.next(columns + 1, units));
    progress.set("out", slicer.next(units + 1, columns));
    return progress.set("rounding", "none")
        .set("frozen", progress.at("frozen").isTag() ? progress.at("frozen") : toCbor(std::vector<Index>()));
}

Map modelOfTrainer(const Map& trainer, bool isNfa) {
    const Map fit = trainer.at("fit");
    // A trainer finds its own share.
    return isNfa ? nfaModelFrom(fit.at("layout"), Map(fit.at("point")).at("position"), trainer, 1)
                 : lococodeModelFrom(trainer);
}

Map modelOfMoment(const Map& model, bool isNfa) {
    const Map posterior = model.at("posterior");
    return isNfa ? nfaModelFrom(posterior.at("layout"), posterior.at("values"), model.at("progress"),
                                model.at("share").toDouble())
                 : lococodeModelFrom(model.at("progress"));
}

/// Of one of a record's fields, whatever its type.
void appendNumbers(const QCborValue& field, std::vector<double>& numbers) {
    constexpr auto floats = QCborTag(85);
    if (field.isTag() && field.tag() == floats) {
        std::ranges::copy(numbersOf<float>(field), std::back_inserter(numbers));
    } else if (field.isTag()) {
        std::ranges::copy(numbersOf<double>(field), std::back_inserter(numbers));
    } else if (field.isArray()) {
        for (const QCborValue& each : itemsOf(field)) {
            for (const char* edge : {"low", "centre", "high"}) {
                each.isMap() ? numbers.push_back(Map(each).at(edge).toDouble()) : void();
            }
            each.isBool() ? numbers.push_back(each.toBool() ? 1 : 0) : void();
        }
    } else if (!field.isNull()) {
        numbers.push_back(field.isBool() ? static_cast<double>(field.toBool()) : field.toDouble());
    }
}

QCborMap recordsFrom(const QCborArray& records) {
    Map all;
    QCborArray stages;
    for (Index i = 0; i < records.size(); ++i) {
        if (const QCborValue stage = Map(records[i]).at("stage");
            i == 0 || stage != Map(records[i - 1]).at("stage")) {
            stages.append(Map()
                              .set("iteration", qint64{i})
                              .set("stage", stage)
                              .name("stage", {"warm-up", "grace", "pruning", "checking", "separation"}));
        }
    }
    for (const char* key :
         {"cost", "cost_parts", "strength", "signal", "share", "source_variance", "noise_variance",
          "hyperpriors", "units", "sources", "removed_unit", "removed_source", "is_edit", "sample_rows"}) {
        all.set(key, mapOf([&](Fields& fields) {
                    writeSeries(fields, records.size(), [&](Index i, std::vector<double>& numbers) {
                        numbers.clear();
                        appendNumbers(Map(records[i]).at(key), numbers);
                    });
                }));
    }
    return all.set("stages", stages);
}

QCborMap archiveFrom(Map archive, bool isNfa) {
    const auto momentFrom = [isNfa](Map moment) {
        Map model = moment.at("model").isMap() ? modelOfMoment(moment.at("model"), isNfa) : Map();
        return moment.set("model", model.set("shared", moment.at("shared")).set("is_latest", false));
    };
    return archive.change("moments", momentFrom).change("checkpoints", momentFrom);
}

/// Adds the run to each section's list.
void addRun(Map run, const Table& table, std::array<QCborArray, 3>& sections) {
    const Map settings = run.change("settings", settingsFrom).at("settings");
    const bool isNfa = settings.at("method") == "nfa";
    Dataset data = datasetFor(table, settings);
    const auto cells = static_cast<double>(
        std::ranges::count_if(data.values, [](double cell) { return !std::isnan(cell); }));
    run.set("dataset", mapOf([&](Fields& fields) {
                           describeDataset(fields, data, table);
                       }).set("shared", sections.front().size()));
    run.set("origins", originsFor(settings, run.at("departure").isMap()))
        .set("stopped", run.at("stopped").toBool());
    run.set("average_filling", nullptr)
        .set("good_margin", isNfa ? 0.02 * cells : 0.01 * cells / static_cast<double>(data.rows));
    run.change("outcomes", [](Map outcome) { return outcome.set("discount", 0.0); });
    run.change("departure", [](Map departure) {
        return departure.name("kind", {"hold-off", "hold-off-with-spares", "revive", "add-fresh", "add-copy",
                                       "add-saturated", "add-idle"});
    });

    QCborArray attempts = run.at("attempts").toArray();
    if (run.at("has_control").toBool()) {
        attempts.append(Map(run.at("control")).set("index", nullptr));
    }
    const auto add = [&](QCborArray& section, Map entry, const std::function<QCborMap(const Map&)>& change) {
        section.append(entry.set("attempts", attempts).change("attempts", change));
    };
    auto& [runs, records, moments] = sections;
    add(runs, run, [&](const Map& attempt) {
        return Map()
            .set("index", attempt.at("index"))
            .set("limit", Map(attempt).set("was_hit", attempt.at("ever_hit_limit")))
            .set("model", modelOfTrainer(attempt.at("trainer"), isNfa));
    });
    add(records, {},
        [](const Map& attempt) { return recordsFrom(Map(attempt.at("history")).at("records").toArray()); });
    add(moments, {}, [&](const Map& attempt) { return archiveFrom(attempt.at("archive"), isNfa); });
}

} // namespace

Sections fromFormat2(const QCborMap& file) {
    const Map old = QCborValue(file);
    const Map data =
        Map().set("data", Map(old.at("data")).change("cells", tableFrom).change("table", tableFrom));
    SavedData read;
    Fields::Shared shared;
    Fields(data, shared)("data", read);

    std::array<QCborArray, 3> lists;
    for (const QCborValue& run : itemsOf(old.at("runs"))) {
        addRun(run, *read.table, lists);
    }
    const auto& [runs, records, moments] = lists;
    return {.data = data,
            .runs = Map().set("view", viewFrom(old.at("view"))).set("runs", runs),
            .records =
                Map()
                    .set("compared", Map(old.at("view")).change("compared", comparedFrom).at("compared"))
                    .set("runs", records),
            .moments = Map().set("runs", moments)};
}

} // namespace prunescope
