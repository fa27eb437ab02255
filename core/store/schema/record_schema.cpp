#include "core/store/schema/record_schema.h"

namespace prunescope {

// NOLINTNEXTLINE(misc-use-anonymous-namespace): it is found by its argument's namespace
static auto namesOf(Stage /*any*/) {
    using enum Stage;
    return std::to_array<Named<Stage>>({{WarmUp, "warm-up"},
                                        {Grace, "grace"},
                                        {Pruning, "pruning"},
                                        {Checking, "checking"},
                                        {Separation, "separation"}});
}

namespace {

using Numbers = std::vector<double>;

/// One field of a record, as a list of numbers.
struct Field {
    const char* name;
    void (*get)(const Record&, Numbers&);
    void (*set)(Record&, const Numbers&);
    int RecordDigits::* digits = nullptr; ///< null if it keeps all
};

template <auto Member>
constexpr Field listField(const char* name, int RecordDigits::* digits = nullptr) {
    return {name,
            [](const Record& record, Numbers& numbers) {
                numbers.assign((record.*Member).begin(), (record.*Member).end());
            },
            [](Record& record, const Numbers& numbers) {
                using Value = std::decay_t<decltype(record.*Member)>::value_type;
                for (const double number : numbers) {
                    (record.*Member).push_back(static_cast<Value>(number));
                }
            },
            digits};
}

/// The list has one number, or none for an optional member that is empty.
template <auto Member, typename Value>
constexpr Field numberField(const char* name) {
    return {name,
            [](const Record& record, Numbers& numbers) {
                const std::optional<Value> value = record.*Member;
                numbers.assign(value ? 1 : 0, static_cast<double>(value.value_or(0)));
            },
            [](Record& record, const Numbers& numbers) {
                for (const double number : numbers) {
                    record.*Member = static_cast<Value>(number);
                }
            }};
}

constexpr std::array recordFields{
    numberField<&Record::cost, double>("cost"),
    Field{"cost_parts",
          [](const Record& record, Numbers& numbers) {
              numbers.assign(record.costParts.begin(), record.costParts.end());
          },
          [](Record& record, const Numbers& numbers) {
              Fields::require(numbers.size() == record.costParts.size(), "cost_parts");
              std::ranges::copy(numbers, record.costParts.begin());
          },
          &RecordDigits::costParts},
    listField<&Record::unitStrength>("strength", &RecordDigits::strengths),
    listField<&Record::unitSignal>("signal", &RecordDigits::others),
    listField<&Record::unitShare>("share", &RecordDigits::others),
    listField<&Record::sourceVariance>("source_variance", &RecordDigits::others),
    listField<&Record::noiseVariance>("noise_variance", &RecordDigits::others),
    Field{"hyperpriors",
          [](const Record& record, Numbers& numbers) {
              numbers.clear();
              for (const auto& [low, centre, high] : record.hyperpriors) {
                  numbers.insert(numbers.end(), {low, centre, high});
              }
          },
          [](Record& record, const Numbers& numbers) {
              Fields::require(numbers.size() == 3 * record.hyperpriors.size(), "hyperpriors");
              for (auto next = numbers.begin(); Band& band : record.hyperpriors) {
                  band = {next[0], next[1], next[2]};
                  next += 3;
              }
          },
          &RecordDigits::others},
    listField<&Record::unitInUse>("units"),
    listField<&Record::sourceInUse>("sources"),
    numberField<&Record::removedUnit, Index>("removed_unit"),
    numberField<&Record::removedSource, Index>("removed_source"),
    numberField<&Record::isEdit, bool>("is_edit"),
    numberField<&Record::sampleRows, Index>("sample_rows")};

/// The first iteration of a stretch in one stage.
struct StageStart {
    Index iteration = 0;
    Stage stage = Stage::WarmUp;

    void describe(Fields& fields) { fields("iteration", iteration)("stage", stage); }
};

void readField(Fields& fields, const Field& field, std::vector<Record>& records) {
    std::vector<int> lengths;
    Bytes bytes;
    fields("lengths", lengths)("series", bytes);
    const Numbers series = unpackedSeries(bytes);
    records.resize(records.empty() ? lengths.size() : records.size());
    Fields::require(lengths.size() == records.size(), field.name);
    Numbers numbers;
    for (std::size_t i = 0; i < records.size(); ++i) {
        Fields::require(lengths[i] >= 0 && lengths[i] * records.size() <= series.size(), field.name);
        numbers.resize(lengths[i]);
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            numbers[place] = series[place * records.size() + i];
        }
        field.set(records[i], numbers);
    }
}

} // namespace

void writeHistory(Fields& fields, const History& history, RecordDigits digits) {
    const std::vector<Record>& records = history.records();
    std::vector<StageStart> stages;
    for (const Record& record : records) {
        if (stages.empty() || stages.back().stage != record.stage) {
            stages.push_back({record.iteration, record.stage});
        }
    }
    fields("stages", stages);
    // Events are found from the records again. With these exact and the rest rounded down, they fall where
    // they did.
    std::vector<int> exact = history.landmarks();
    std::ranges::copy(history.peaks(), std::back_inserter(exact));
    exact.push_back(records.back().iteration);
    for (const Field& field : recordFields) {
        std::vector<int> kept(records.size(), field.digits != nullptr ? digits.*field.digits : allDigits);
        for (const int iteration : exact) {
            kept[iteration] = allDigits;
        }
        fields.group(field.name, [&](Fields& inner) {
            writeSeries(inner, std::ssize(records), [&](Index i, Numbers& numbers) {
                field.get(records[i], numbers);
                std::ranges::transform(numbers, numbers.begin(),
                                       [&](double number) { return truncated(number, kept[i]); });
            });
        });
    }
}

History readHistory(Fields& fields, Method method) {
    std::vector<StageStart> stages;
    std::vector<Record> records;
    fields("stages", stages);
    for (const Field& field : recordFields) {
        fields.group(field.name, [&](Fields& inner) { readField(inner, field, records); });
    }
    Fields::require(!records.empty() && !stages.empty(), "records");
    History history;
    for (auto stage = stages.begin(); Record& record : records) {
        const std::size_t units = record.unitInUse.size();
        Fields::require(record.unitStrength.size() == units && record.unitSignal.size() == units &&
                            record.unitShare.size() == units,
                        "records");
        record.method = method;
        record.iteration = static_cast<int>(history.records().size());
        stage += stage + 1 != stages.end() && stage[1].iteration == record.iteration ? 1 : 0;
        record.stage = stage->stage;
        history.append(std::move(record));
    }
    return history;
}

} // namespace prunescope
