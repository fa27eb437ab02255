#include "core/base/output_file.h"
#include "core/store/container.h"
#include "core/store/run_file.h"
#include "core/store/schema/model_schema.h"
#include "core/store/schema/record_schema.h"
#include "core/store/schema/run_schema.h"
#include "core/store/schema/table_schema.h"
#include "core/store/schema/view_schema.h"

// The sections are the data, the runs with their models, the optimisers, the records and the moments. The
// last three have an entry for each attempt, in the order of the runs. The last two get the room that the
// others leave.
namespace prunescope {
namespace {

constexpr Index megabyte = 1'000'000;

/// An optimiser remembers a dozen times its model. For a larger model than this, writing that would keep a
/// stop waiting for longer than the optimiser takes to learn it again.
constexpr Index largestModelWithOptimiser = 20 * megabyte;

/// From exact to coarse. The first three keep all that history.csv has.
constexpr std::array<RecordDigits, 7> recordRoundings{
    {{}, {.others = 10}, {.others = 6}, {30, 20, 6}, {24, 12, 6}, {20, 8, 5}, {16, 5, 3}}};
constexpr Index roundingsThatKeepResults = 3;

constexpr Index mostMoments = 300;    // besides the landmarks: ten seconds of smooth replay
constexpr Index bestCompression = 24; // of moments

Index numbersIn(const Table& table) {
    return table.rows * std::ranges::count_if(table.columns, &Column::isNumeric);
}

struct Entry {
    const Attempt* attempt;
    std::optional<Index> index; ///< none for a control
    std::shared_ptr<const Snapshot> model;
};

class RunWriter {
public:
    RunWriter(const Saving& saving, std::span<const Run* const> runs, const ByteSink& sink, Progress progress)
        : saving_(saving), runs_(runs), progress_(std::move(progress)), file_(sink),
          limit_(usualFileBytes(*saving.data.cells) * std::max<Index>(3, std::ssize(runs)) / 3),
          leastForHistory_(std::min(limit_, 10 * megabyte) / 3) {
        for (const Run* run : runs) {
            std::vector<Entry>& entries = entries_.emplace_back();
            for (const auto& [index, attempt] : run->attempts()) {
                entries.push_back({&attempt, index, attempt.trainer().checkpoint()});
            }
            if (const auto& control = run->control()) {
                entries.push_back({&*control, std::nullopt, control->trainer().checkpoint()});
            }
            std::ranges::for_each(entries,
                                  [this](const Entry& entry) { modelBytes_ += entry.model->bytes(); });
        }
    }

    void write() {
        progress_.reach(0);
        const Index tableBytes = 8 * numbersIn(*saving_.data.cells);
        send([this](Fields& fields) { fields("data", saving_.data); }, Compression::Tight,
             progress_.part(0, 0.3), tableBytes);
        const bool isCrowded = file_.bodyBytes() + modelBytes_ > limit_ - leastForHistory_;
        send([&](Fields& fields) { listRuns(fields, isCrowded); }, Compression::Tight,
             progress_.part(0.3, 0.4), modelBytes_);
        send([this](Fields& fields) { listOptimisers(fields); }, Compression::Quick, progress_.part(0.4, 0.6),
             12 * modelBytes_);

        const Index room = std::max(limit_ - file_.bodyBytes(), leastForHistory_);
        const QByteArray records = recordsWithin(room / 2);
        file_.body()(records);
        progress_.reach(0.7);
        file_.body()(
            momentsWithin(saving_.momentBytes.value_or(std::max<Index>(room - records.size(), room / 2))));
        file_.finish();
        progress_.reach(1);
    }

private:
    using List = std::function<void(Fields&)>;

    void send(const List& list, Compression compression, const Progress& progress, Index expectedBytes) {
        packSection(list, shared_, compression, file_.body(),
                    [&](Index bytes) { progress.reach(std::min(bytes, expectedBytes), expectedBytes + 1); });
    }

    /// It shares no object with another section.
    QByteArray packed(const List& list) const {
        QByteArray bytes;
        Fields::Shared shared;
        packSection(
            list, shared, Compression::Tight, [&](QByteArrayView piece) { bytes += piece; },
            [this](Index) { throwIfCancelled(progress_.stop); });
        return bytes;
    }

    /// Lists a group for each run, and in it list(fields, run, entry, schema) for each attempt.
    void forEachAttempt(Fields& fields, const auto& list) const {
        fields.groups("runs", std::ssize(runs_),
                      [&](Fields& ofRun, Index run) { listAttempts(ofRun, run, list); });
    }

    void listAttempts(Fields& fields, Index run, const auto& list) const {
        const auto schema = schemaOf(runs_[run]->settings().method, runs_[run]->state().data);
        fields.groups("attempts", std::ssize(entries_[run]),
                      [&](Fields& inner, Index i) { list(inner, run, entries_[run][i], *schema); });
    }

    void listRuns(Fields& fields, bool isCrowded) const {
        fields("view", saving_.view);
        fields.groups("runs", std::ssize(runs_), [&](Fields& ofRun, Index run) {
            Run::State state = runs_[run]->state();
            describeState(ofRun, state, *saving_.data.table);
            listAttempts(ofRun, run, [&](Fields& inner, Index, const Entry& entry, ModelSchema& schema) {
                const bool isRounded = isCrowded && !goesOnExactly(entry);
                inner("index", entry.index)("limit", entry.attempt->limit());
                inner.group("model", [&](Fields& model) {
                    schema.writeModel(model, *entry.model, isRounded ? Rounding::Slight : Rounding::None);
                });
            });
        });
    }

    static bool goesOnExactly(const Entry& entry) {
        return !entry.attempt->trainer().converged() && entry.model->bytes() <= largestModelWithOptimiser;
    }

    void listOptimisers(Fields& fields) const {
        fields("revision", optimiserRevision);
        forEachAttempt(fields, [](Fields& inner, Index, const Entry& entry, const ModelSchema& schema) {
            const Trainer& trainer = entry.attempt->trainer();
            if (trainer.converged() || goesOnExactly(entry)) {
                schema.describeOptimiser(inner, const_cast<Trainer&>(trainer)); // writing changes nothing
            }
        });
    }

    /// As exact as fits.
    QByteArray recordsWithin(Index room) const {
        std::vector<RunSummary> compared = saving_.view.compared;
        std::erase_if(compared,
                      [this](const RunSummary& run) { return run.table != saving_.data.table->name; });
        QByteArray bytes;
        for (const RecordDigits digits :
             std::span(recordRoundings)
                 .first(saving_.keepsExactHistory ? roundingsThatKeepResults : recordRoundings.size())) {
            bytes = packed([&](Fields& fields) {
                describeCompared(fields, compared, std::min(allDigits, digits.others + 8));
                forEachAttempt(fields, [&](Fields& inner, Index, const Entry& entry, const ModelSchema&) {
                    writeHistory(inner, entry.attempt->history(), digits);
                });
            });
            if (bytes.size() <= room) {
                break;
            }
        }
        return bytes;
    }

    /// How well they compress is known only afterwards, so they are thinned until they fit.
    QByteArray momentsWithin(Index room) const {
        std::map<const Attempt*, Archive> archives;
        const auto thinTo = [&](Index bytesEach) {
            Index largest = 0;
            for (Index run = 0; run < std::ssize(runs_); ++run) {
                const std::vector<int> wanted(run == saving_.view.run && saving_.view.iteration ? 1 : 0,
                                              saving_.view.iteration.value_or(0));
                for (const Entry& entry : entries_[run]) {
                    Archive& archive =
                        archives.try_emplace(entry.attempt, entry.attempt->archive()).first->second;
                    archive = archive.thinned(
                        {bytesEach, saving_.momentBytes ? Archive::usualBudget.moments : mostMoments},
                        entry.attempt->history(), wanted);
                    largest = std::max(largest, archive.bytes());
                }
            }
            return largest;
        };
        for (Index largest = thinTo(bestCompression * room);;) {
            const QByteArray bytes = packed([&](Fields& fields) {
                forEachAttempt(fields, [&](Fields& inner, Index, const Entry& entry, ModelSchema& schema) {
                    listArchive(inner, archives.at(entry.attempt), schema, room);
                });
            });
            if (bytes.size() <= room) {
                return bytes;
            }
            const double share = 0.9 * static_cast<double>(room) / static_cast<double>(bytes.size());
            const Index before =
                std::exchange(largest, thinTo(static_cast<Index>(share * static_cast<double>(largest))));
            if (largest == before) { // only the first and the last are left
                return bytes;
            }
        }
    }

    void listArchive(Fields& fields, const Archive& archive, ModelSchema& schema, Index room) const {
        const auto listMoment = [&](Fields& inner, Moment moment) {
            inner("iteration", moment.iteration);
            inner.shared("model", moment.model, [&](Fields& model) {
                const bool isLatest = moment.model == archive.moments().back().model;
                const bool isExact =
                    std::ranges::count(saving_.onShow, moment.model) > 0 && moment.model->bytes() < room / 8;
                model("is_latest", isLatest); // which the runs' section has
                if (!isLatest) {
                    schema.writeModel(model, *moment.model, isExact ? Rounding::None : Rounding::Coarse);
                }
            });
        };
        fields.groups("moments", std::ssize(archive.moments()),
                      [&](Fields& inner, Index i) { listMoment(inner, archive.moments()[i]); });
        fields.groups("checkpoints", std::ssize(archive.checkpoints()),
                      [&](Fields& inner, Index i) { listMoment(inner, archive.checkpoints()[i]); });
    }

    const Saving& saving_;
    std::span<const Run* const> runs_;
    Progress progress_;
    ContainerWriter file_;
    Fields::Shared shared_;
    Index limit_;
    Index leastForHistory_;
    std::vector<std::vector<Entry>> entries_; ///< of each run
    Index modelBytes_ = 0;
};

void writeRun(const Saving& saving, const ByteSink& sink, const Progress& progress) {
    saving.hold([&](std::span<const Run* const> runs) { RunWriter(saving, runs, sink, progress).write(); });
}

} // namespace

void Saving::hold(const std::function<void(std::span<const Run* const>)>& use) const {
    std::vector<const Run*> held;
    const std::function<void(const Run&)> holdNext = [&](const Run& run) {
        held.push_back(&run);
        held.size() == runs.size() ? use(held) : runs[held.size()](holdNext);
    };
    runs.front()(holdNext);
}

Index usualFileBytes(const Table& cells) {
    // It is 5 MB up to 20,000 numbers and in proportion above, but at most twice the numbers plus 10 MB. A
    // twentieth is kept in hand.
    const Index numbers = numbersIn(cells);
    return std::min(std::max(5 * megabyte, 250 * numbers), 16 * numbers + 10 * megabyte) * 19 / 20;
}

void writeRunFile(const Saving& saving, const QString& path, const Progress& progress) {
    OutputFile file(path);
    writeRun(saving, [&](QByteArrayView bytes) { file.write(bytes); }, progress);
    file.commit();
}

QByteArray runFileBytes(const Saving& saving, const Progress& progress) {
    QByteArray all;
    writeRun(saving, [&](QByteArrayView bytes) { all += bytes; }, progress);
    return all;
}

} // namespace prunescope
