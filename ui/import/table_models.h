#pragma once

#include "ui/workspace/importer.h"

#include <QAbstractTableModel>
#include <QHash>
#include <QPixmap>

#include <set>

namespace prunescope::ui {

/// Follows an importer's table. A view keeps its place while the table keeps its shape.
class ImportModel : public QAbstractTableModel {
protected:
    explicit ImportModel(Importer& importer, QObject* parent);

    Importer& importer() const { return importer_; }
    /// Empty until one has been read.
    const Table& table() const { return *table_; }
    /// The same columns, before the user's choices.
    const Table& cells() const { return *cells_; }
    virtual void onNewTable() = 0;

private:
    void follow();

    Importer& importer_;
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
    std::shared_ptr<const Table> cells_ = table_;
};

/// A row for each of the table's columns, with its role as a choice of three ticks.
class ColumnsModel : public ImportModel {
public:
    enum Field { Name, Use, Label, Ignore, Log, Histogram, Missing, Remark, FieldCount };
    static constexpr QSize histogramSize{110, 20};

    ColumnsModel(Importer& importer, QObject* parent) : ImportModel(importer, parent) {}

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : FieldCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// What takes a pass over a column, and so is found once, when it is first on show.
    struct Summary {
        QPixmap histogram;
        QString range;
        Index missing = 0;
        bool canBeUsed = false;
        bool hasLog = false;
        bool isSkewed = false;
    };

    void onNewTable() override { summaries_.clear(); }
    const Summary& summaryOf(int place) const;
    bool hasTick(const QModelIndex& index) const;
    QString textAt(const QModelIndex& index) const;

    mutable QHash<int, Summary> summaries_;
};

/// The table as it was understood.
class CellsModel : public ImportModel {
public:
    CellsModel(Importer& importer, QObject* parent) : ImportModel(importer, parent) {}

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table().rows);
    }
    int columnCount(const QModelIndex& parent) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void onNewTable() override;

    std::set<std::pair<Index, Index>> extremes_; ///< rows and columns
};

/// Gives a column a role, in place of any that the user gave it before.
void chooseRole(Choices& choices, const QString& name, Role role);

} // namespace prunescope::ui
