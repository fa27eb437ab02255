#pragma once

#include "core/base/row_sample.h"
#include "core/table/table.h"
#include "ui/charts/figure.h"

#include <QFontMetrics>

#include <vector>

namespace prunescope::ui {

/// These two are HTML. The name is plain text.
QString legendEntry(QChar glyph, const QColor& colour, const QString& name);
QString rampLegend(const QString& low, const QString& high);

/// Sorts rows into a few classes by one column: its commonest values, or equal stretches of its range.
class Colouring {
public:
    /// Of these rows. With no column, all are in one class.
    Colouring(const Column* column, RowSample rows);

    const RowSample& rows() const { return rows_; }
    Index classOf(Index frameRow) const { return classes_[frameRow]; }
    /// An empty layer for each class, in the current theme.
    std::vector<Dots> layers(double dotSize) const;
    /// As HTML that fits the width.
    QString legend(const QFontMetrics& metrics, int width) const;

    /// How many distinct values the column has, if each can have a colour, and otherwise 0.
    static Index fewValuesOf(const Column& column);

private:
    void sortByValue(const Column& column);
    void sortByRange(const Column& column);

    enum class Kind { Plain, Categories, Ramp };
    Kind kind_ = Kind::Plain;
    RowSample rows_;
    std::vector<Index> classes_; ///< class 0 is for missing cells and the rarest values
    QStringList names_;          ///< of the categories, or of the ramp's two ends
    QString restName_;           ///< of class 0; empty if no row is in it
};

} // namespace prunescope::ui
