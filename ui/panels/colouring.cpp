#include "ui/panels/colouring.h"

#include "core/base/text.h"
#include "ui/base/theme.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace prunescope::ui {
namespace {

constexpr Index mostCategories = std::tuple_size_v<decltype(Theme::categories)>;
constexpr Index rampSteps = std::tuple_size_v<decltype(Theme::ramp)>;
constexpr QStringView shapeGlyphs = u"●■▲◆"; // in the order of Dots::Shape

QString swatch(QChar glyph, const QColor& colour) {
    return "<span style='color:" + colour.name() + "'>" + glyph + "</span>";
}

} // namespace

QString legendEntry(QChar glyph, const QColor& colour, const QString& name) {
    return swatch(glyph, colour) + "&nbsp;" +
           name.toHtmlEscaped().replace(' ', "&nbsp;").replace("…", "…\u2060"); // which joins words
}

QString rampLegend(const QString& low, const QString& high) {
    QString ramp;
    for (const QColor& colour : theme().ramp) {
        ramp += swatch(u'■', colour);
    }
    return low + ' ' + ramp + ' ' + high;
}

Colouring::Colouring(const Column* column, RowSample rows) : rows_(std::move(rows)), classes_(rows_.size()) {
    if (column && (!column->isNumeric() || fewValuesOf(*column) > 0)) {
        sortByValue(*column);
    } else if (column) {
        sortByRange(*column);
    }
}

Index Colouring::fewValuesOf(const Column& column) {
    std::set<double> numbers;
    std::set<std::string_view> texts;
    for (Index row = 0; row < std::max(std::ssize(column.numbers), column.texts.size()); ++row) {
        if (column.isNumeric() && !std::isnan(column.numbers[row])) {
            numbers.insert(column.numbers[row]);
        } else if (!column.isNumeric() && !column.texts[row].empty()) {
            texts.insert(column.texts[row]);
        }
        if (std::ssize(numbers) + std::ssize(texts) > mostCategories) {
            return 0;
        }
    }
    return std::ssize(numbers) + std::ssize(texts);
}

void Colouring::sortByValue(const Column& column) {
    kind_ = Kind::Categories;
    std::map<QString, Index> counts;
    for (Index i = 0; i < std::ssize(classes_); ++i) {
        ++counts[column.text(rows_[i])];
    }
    restName_ = counts.erase(QString()) > 0 ? "missing" : "";
    std::vector<std::pair<QString, Index>> commonest(counts.begin(), counts.end());
    if (std::ssize(commonest) > mostCategories) {
        std::ranges::stable_sort(commonest, std::greater{}, [](const auto& entry) { return entry.second; });
        commonest.resize(mostCategories);
        restName_ = "other";
    }
    for (const auto& entry : commonest) {
        names_ << entry.first;
    }
    for (Index i = 0; i < std::ssize(classes_); ++i) {
        classes_[i] = names_.indexOf(column.text(rows_[i])) + 1;
    }
}

void Colouring::sortByRange(const Column& column) {
    kind_ = Kind::Ramp;
    std::vector<double> sorted;
    for (Index i = 0; i < std::ssize(classes_); ++i) {
        if (const double number = column.numbers[rows_[i]]; !std::isnan(number)) {
            sorted.push_back(number);
        }
    }
    std::ranges::sort(sorted);
    restName_ = sorted.size() < classes_.size() ? "missing" : "";
    // The outermost 2% are left off each end, so that one outlier does not take the whole ramp.
    const std::size_t trimmed = sorted.size() / 50;
    const Range range =
        sorted.empty() ? Range() : Range{sorted[trimmed], sorted[sorted.size() - 1 - trimmed]};
    names_ = {significantText(range.low), significantText(range.high)};
    for (Index i = 0; i < std::ssize(classes_); ++i) {
        const double number = column.numbers[rows_[i]];
        const double step = number > range.low
                                ? std::min(rampSteps * (number - range.low) / range.span(), rampSteps - 1.0)
                                : 0;
        classes_[i] = std::isnan(number) ? 0 : 1 + static_cast<Index>(step);
    }
}

std::vector<Dots> Colouring::layers(double dotSize) const {
    std::vector<Dots> dots{{{}, kind_ == Kind::Plain ? theme().accent : theme().off, dotSize}};
    for (Index i = 0; kind_ == Kind::Ramp && i < rampSteps; ++i) {
        dots.push_back({{}, theme().ramp.at(i), dotSize});
    }
    for (Index i = 0; kind_ == Kind::Categories && i < names_.size(); ++i) {
        const auto shape = static_cast<Dots::Shape>(i % shapeGlyphs.size());
        const bool isPointed = shape == Dots::Shape::Triangle || shape == Dots::Shape::Diamond;
        dots.push_back({{}, theme().categories.at(i), dotSize * (isPointed ? 1.3 : 1), shape});
    }
    for (Index i = 0; i < std::ssize(dots); ++i) {
        const QString rest = kind_ == Kind::Plain ? "rows" : restName_;
        dots[i].name = kind_ == Kind::Ramp && i > 0 ? QString("shade %1").arg(i) : names_.value(i - 1, rest);
    }
    return dots;
}

QString Colouring::legend(const QFontMetrics& metrics, int width) const {
    QStringList entries;
    if (kind_ == Kind::Ramp) {
        entries << rampLegend(names_.front(), names_.back());
    } else {
        const Index count = names_.size() + (restName_.isEmpty() ? 0 : 1);
        const int room =
            width / static_cast<int>(count > 4 ? piecesOf(count, 2) : std::max<Index>(count, 1)) - 26;
        for (Index i = 0; i < names_.size(); ++i) {
            entries << legendEntry(shapeGlyphs[i % shapeGlyphs.size()], theme().categories.at(i),
                                   metrics.elidedText(names_[i].simplified(), Qt::ElideRight, room));
        }
    }
    if (!restName_.isEmpty()) {
        entries << legendEntry(shapeGlyphs[0], theme().off, restName_);
    }
    return entries.join("&nbsp; ");
}

} // namespace prunescope::ui
