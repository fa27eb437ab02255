#include "core/analyse/application.h"

#include "core/analyse/inference.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/column_roles.h"
#include "core/table/curation.h"

#include <QFileInfo>

namespace prunescope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

Eigen::VectorXd standardised(const Table& table, const Column& column, const ColumnScale& scale) {
    Eigen::VectorXd values = Eigen::VectorXd::Constant(table.rows, gap);
    for (Index row = 0; row < table.rows; ++row) {
        const double number = column.isNumeric() ? column.numbers[row] : gap;
        values(row) = scale.standardised(number);
        const bool isThere = column.isNumeric() ? !std::isnan(number) : !column.text(row).isEmpty();
        if (isThere && (std::isnan(values(row)) || std::abs(values(row)) > 1e100)) {
            const QString cause =
                scale.logShift ? " has no logarithm, which the model was trained on." : " is too large.";
            throw InputError(quotedText(column.text(row)) + ' ' + table.placeOf(row, column) +
                             (column.isNumeric() ? cause : " is not a number."));
        }
    }
    return values;
}

/// Gives the table's columns their roles, and the used ones the model's names.
Eigen::MatrixXd match(Table& table, const std::vector<ColumnScale>& scales) {
    const ColumnFinder finder(table);
    Eigen::MatrixXd rows = Eigen::MatrixXd::Constant(table.rows, std::ssize(scales), gap);
    std::ranges::for_each(table.columns, [](Column& column) { column.role = Role::Label; });
    QStringList absent;
    for (Index k = 0; k < rows.cols(); ++k) {
        const auto place = finder.find(scales[k].name);
        // "t" may stand for "T", but not if the model has a "t" too.
        if (!place || (table.columns[*place].name != scales[k].name &&
                       std::ranges::count(scales, table.columns[*place].name, &ColumnScale::name) > 0)) {
            absent << scales[k].name;
            continue;
        }
        Column& column = table.columns[*place];
        rows.col(k) = standardised(table, column, scales[k]);
        column.numbers.resize(table.rows, gap);
        column = {.name = scales[k].name, .numbers = std::move(column.numbers)};
    }
    if (absent.size() == rows.cols()) {
        throw InputError(table.name + " has none of the columns that the model was trained on: " +
                         quotedList(absent) + '.');
    }
    if (!absent.empty()) {
        table.notes << "The table lacks " + quotedList(absent) + ", which the model takes as gaps.";
    }
    return rows;
}

void applyChoices(Table& cells, const Choices& choices) {
    const auto restricted = columnsNamed(cells, choices.columns);
    QStringList unwanted = choices.ignore + choices.label;
    for (Index place = 0; !restricted.empty() && place < std::ssize(cells.columns); ++place) {
        if (!restricted.contains(place)) {
            unwanted << cells.columns[place].name;
        }
    }
    if (!choices.log.empty() || !choices.image.isEmpty()) {
        throw InputError("The saved run decides which columns have logarithms, and which are pixels.");
    }
    if (!choices.dropRows.trimmed().isEmpty()) {
        dropRows(cells, choices.dropRows);
    }

    // Columns that are set aside count as gaps, as a sensor that is known to be faulty should.
    const std::set<Index> ignored = columnsNamed(cells, unwanted);
    for (Index erased = 0; const Index place : ignored) {
        cells.columns.erase(cells.columns.begin() + place - erased++);
    }
}

/// Only the codes that training met, outside what it saw measured. Any other wild value is a fault to flag.
void removeCodesOf(const Table& training, Table& cells) {
    const ColumnFinder finder(cells);
    for (const Column* known : training.withRole(Role::Used)) {
        if (const auto place = finder.find(known->name); place && !training.codes.empty()) {
            const Statistics seen = statisticsOf(known->numbers);
            std::ranges::replace_if(
                cells.columns[*place].numbers,
                [&](double value) {
                    return (value < seen.lowest || value > seen.highest) &&
                           std::ranges::count(training.codes, value) > 0;
                },
                gap);
        }
    }
}

/// The worst, and up to two more that miss by over three standard deviations and half as much as it does.
QStringList worstOf(Eigen::ArrayXd misses, const std::vector<ColumnScale>& scales) {
    QStringList names;
    const double bar = std::max(3.0, misses.maxCoeff() / 2);
    for (Index k = 0; names.size() < 3 && misses.maxCoeff(&k) > (names.empty() ? 0 : bar); misses(k) = 0) {
        names << scales[k].name;
    }
    return names;
}

} // namespace

ReadOptions optionsForNewRows(ReadOptions asked, const QString& path, const ReadOptions& training,
                              const QString& trainingName) {
    const QStringList missing = std::exchange(asked.dialect.missing, {}) + training.dialect.missing;
    if (asked.dialect == Dialect() &&
        QFileInfo(path).suffix().compare(QFileInfo(trainingName).suffix(), Qt::CaseInsensitive) == 0) {
        asked.dialect = training.dialect;
    }
    asked.dialect.missing = missing;
    return asked;
}

Application applyTo(const Run& run, Table cells, const Choices& choices, const Progress& progress) {
    constexpr Index mostScored = 20'000; // of the training rows
    applyChoices(cells, choices);
    if (!choices.keepCodes) {
        removeCodesOf(run.table(), cells);
    }
    const Dataset& data = run.data();
    const Eigen::MatrixXd rows = match(cells, data.columns);
    Application applied{std::move(cells), run.frameForFiles(data.shown), {.name = {}, .rows = rows.rows()}};
    Frame& frame = applied.frame;

    const std::vector<double> variances = columnVariances(data);
    const bool hasRounding = frame.record.spec().isBayesian; // which Frame::noise leaves out
    const Eigen::VectorXd noise = Eigen::VectorXd::NullaryExpr(rows.cols(), [&](Index k) {
        return std::max(1e-12, std::pow(frame.noise[k], 2) * variances[k]) +
               (hasRounding ? std::pow(data.columns[k].step / data.columns[k].scale, 2) / 12 : 0);
    });
    const int threads = run.settings().threads;
    const auto training = Eigen::MatrixXd::Map(data.values.data(), data.rows, rows.cols());
    const Eigen::VectorXd usual = infer(frame, noise, training(RowSample(data.rows, mostScored), Eigen::all),
                                        threads, progress.part(0, 0.2))
                                      .scores;
    std::vector<double> sample = sampleOf({usual.begin(), usual.end()}, usual.size());
    applied.threshold = sample.empty() ? HUGE_VAL : quantileOf(sample, 0.99);

    const double placedAt = rows.hasNaN() ? 0.4 : 1;
    const Inference inference = infer(frame, noise, rows, threads, progress.part(0.2, placedAt));
    applied.scores.assign(inference.scores.begin(), inference.scores.end());
    frame.rows = RowSample(rows.rows());
    for (Index i = 0; const Index id : frame.idsInUse()) {
        SourceEstimate& source = frame.sources[frame.placeOf(id)];
        source.mean.assign(inference.means.col(i).begin(), inference.means.col(i).end());
        source.sd.assign(inference.sds.col(i).begin(), inference.sds.col(i).end());
        ++i;
    }
    const auto restored = [&](const Eigen::MatrixXd& values) {
        return restoredTable({values.data(), static_cast<std::size_t>(values.size())}, data.columns);
    };
    applied.reconstruction = restored(inference.cells);
    if (rows.hasNaN()) {
        applied.guesses =
            restored(guessesFor(frame, noise, rows, inference, threads, progress.part(placedAt, 1)));
    }
    for (const auto& misses : inference.misses.rowwise()) {
        applied.worstColumns.push_back(worstOf(misses.cwiseAbs(), data.columns));
    }
    return applied;
}

QString Application::verdict() const {
    Index count = 0;
    for (Index row = 0; row < table.rows; ++row) {
        count += isUnusual(row) ? 1 : 0;
    }
    return fixedText(static_cast<double>(count)) + " of " + countText(table.rows, "row") +
           (count == 1 ? " is" : " are") +
           " unusual. Of rows like the training ones, about 1 in 100 would be.";
}

Table Application::filled() const {
    Table whole = table;
    const ColumnFinder finder(table);
    for (const Column& made : guesses.columns) {
        if (const auto place = finder.find(made.name); place && table.columns[*place].name == made.name) {
            std::vector<double>& numbers = whole.columns[*place].numbers;
            std::ranges::transform(numbers, made.numbers, numbers.begin(),
                                   [](double seen, double guess) { return std::isnan(seen) ? guess : seen; });
        } else {
            whole.columns.push_back(made);
        }
    }
    return whole;
}

} // namespace prunescope
