#include "ui/output/report.h"

#include "core/analyse/meaning.h"
#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "core/store/command_text.h"
#include "ui/output/figure_files.h"
#include "ui/panels/unit_rows.h"

#include <QBuffer>
#include <QCoreApplication>

namespace prunescope::ui {
namespace {

constexpr auto styleSheet = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2230; background: #fff; max-width: 1000px; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: 0; overflow-wrap: anywhere; }
h2 { margin-top: 1.6em; border-bottom: 1px solid #d5d9e0; }
img { width: 490px; max-width: 100%; margin: 4px; }
table { border-collapse: collapse; font-size: 14px; }
th, td { text-align: left; vertical-align: top; padding: 2px 14px 2px 6px; }
tr:nth-child(even) { background: #f3f4f6; }
pre { background: #f3f4f6; padding: 10px; white-space: pre-wrap; overflow-wrap: anywhere; }
)";

/// All text reaches the page through here, so that none becomes markup.
QString tagged(const QString& tag, const QString& text) {
    return text.isEmpty() && tag == "p" ? QString()
                                        : '<' + tag + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
}

/// The first row is the headings.
QString tableOf(const QList<QStringList>& rows) {
    QString html = "<table>\n";
    for (const QStringList& row : rows) {
        html += "<tr>";
        for (const QString& cell : row) {
            html += tagged(&row == rows.data() ? "th" : "td", cell).trimmed();
        }
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

QString answerOf(const Workspace& workspace) {
    const Branch& branch = workspace.branch();
    const Frame& frame = *workspace.frame();
    const Verdict verdict = verdictOn(frame);
    const QString state =
        frame.stop ? verdict.state : "as it stood at iteration " + fixedText(frame.record.iteration);
    QString html = tagged("h2", workspace.lookFor().isEmpty() ? verdict.drivers : verdict.answer) +
                   tagged("p", frame.record.spec().title + (", " + state + ". ") + verdict.fit +
                                   (verdict.fit.isEmpty() ? "" : ".")) +
                   tagged("p", verdict.advice);
    if (const Review* review = branch.review(); review != nullptr && review->summary.holdout) {
        html += tagged("p", holdoutText(*review->summary.holdout));
    }
    return html + tagged("p", branch.report().isEmpty() ? "" : branch.name() + ". " + branch.report());
}

QString meaningsOf(const Frame& frame, const Yardstick& yardstick) {
    const Meaning meaning = meaningOf(frame);
    QList<QStringList> rows{
        {capitalised(frame.record.spec().source), "Strongest columns, by the share of their variance"}};
    for (const Index id : frame.idsInUse()) {
        rows << QStringList{QString::number(frame.placeOf(id) + 1), meaning.strongestText(id, yardstick)};
    }
    return tableOf(rows) + tagged("p", meaning.unexplainedText(yardstick));
}

QString unitsOf(const Workspace& workspace) {
    QList<QStringList> rows(1);
    for (const auto& [name, help] : unitHeadings(workspace.method())) {
        rows.front() << name;
    }
    rows.front() << "Why";
    for (Index unit = 0; const Price price : workspace.branch().prices()) {
        QStringList& row = rows.emplace_back();
        std::ranges::transform(unitCells(unit, workspace.past(), price), std::back_inserter(row),
                               &UnitCell::text);
        const auto off = workspace.past().wentOff(unit++);
        row << (off ? fateOf(*off, workspace.branch().archive(), *workspace.frame()).text() : QString());
    }
    return tagged("h2", "Hidden units") + tagged("p", workspace.method().priceHelp) + tableOf(rows);
}

QString dialectText(const Dialect& dialect) {
    QStringList parts;
    const auto add = [&](const char* name, const QString& value) {
        if (!value.isEmpty()) {
            parts << name + (' ' + value);
        }
    };
    const auto mark = [](std::optional<char> character) {
        return character ? quotedText(QString(*character).replace('\t', "tab")) : QString();
    };
    add("sheet", dialect.sheet);
    add("encoding", dialect.encoding);
    add("separator", mark(dialect.separator));
    add("decimal mark", mark(dialect.decimal));
    add("names on line", dialect.headerLine > 0 ? QString::number(dialect.headerLine.value_or(0)) : "");
    add("variables in", dialect.transpose ? "rows" : "");
    return parts.empty() ? "" : " Read with " + parts.join(", ") + '.';
}

QString dataOf(const Table& table) {
    QString html = tagged("h2", "The data") +
                   tagged("p", countText(table.rows, "row") + " × " +
                                   countText(std::ssize(table.withRole(Role::Used)), "column") +
                                   " were trained on." + dialectText(table.dialect));
    for (const QString& note : table.notes) {
        html += tagged("p", note);
    }
    QList<QStringList> rows{{"Column", "Role", "Missing", "Mean", "Sd", "Remark"}};
    for (const Column& column : table.columns) {
        const Statistics statistics = column.role == Role::Used ? statisticsOf(column.numbers) : Statistics();
        const auto shown = [&](double value) {
            return statistics.count > 0 ? significantText(value, 4) : QString();
        };
        rows << QStringList{column.name,
                            nameOf(column.role),
                            fixedText(static_cast<double>(column.missingCount())),
                            shown(statistics.mean),
                            shown(statistics.sd),
                            column.logShift ? "Its logarithm is used." : column.reason};
    }
    return html + tableOf(rows);
}

QString recipeOf(const Workspace& workspace, const QString& savedAs) {
    const SavedData data = workspace.saving().data;
    return tagged("h2", "To repeat it") +
           tagged("pre", commandText(data, workspace.branches().front()->settings(), savedAs)) +
           tagged("p", data.isFromFile
                           ? ""
                           : "This table came from no file, so save the run under that name first.") +
           tagged("p", workspace.frame()->stop.value_or(StopReason::Interrupted) == StopReason::Interrupted
                           ? "That trains to the end, while this page shows iteration " +
                                 fixedText(workspace.frame()->record.iteration) + '.'
                           : "") +
           tagged("p", workspace.shownBranch() > 0 ? "That repeats the original run, without the try." : "") +
           tagged("p", "Made by prunescope " + QCoreApplication::applicationVersion() +
                           ". The result is identical with the same build and processor, and elsewhere "
                           "statistically alike.");
}

} // namespace

Report::Report(const Workspace& workspace, const QWidget& window, const QString& savedAs)
    : before_("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
              "content=\"width=device-width\">\n" +
              tagged("title", workspace.table().name) + "<style>" + styleSheet + "</style>\n" +
              tagged("h1", workspace.table().name) + answerOf(workspace) +
              meaningsOf(*workspace.frame(), workspace.branch().yardstick())),
      after_(unitsOf(workspace) + dataOf(workspace.table()) + recipeOf(workspace, savedAs) + "</html>\n") {
    const char* last = workspace.past().separationStart() ? "sourceDensity" : "columnFit";
    for (const char* name : {"varianceHistory", "cost", "sourceMap", "weights", "sourceTraces",
                             workspace.table().image ? "reconstructions" : last}) {
        Exportable& view = *window.findChild<Exportable*>(name);
        const QImage image = figureImage(view, {{980, 740}});
        plots_.emplace_back(view.title(), image);
    }
}

QByteArray Report::html() const {
    QByteArray html = before_.toUtf8();
    for (const auto& [title, image] : plots_) {
        QBuffer png;
        image.save(&png, "PNG");
        html += "<img alt=\"" + title.toHtmlEscaped().toUtf8() + "\" src=\"data:image/png;base64," +
                png.data().toBase64() + "\">";
    }
    return html + '\n' + after_.toUtf8();
}

} // namespace prunescope::ui
