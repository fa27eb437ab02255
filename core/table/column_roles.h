#pragma once

#include "core/table/table.h"

#include <QHash>

#include <set>
#include <stop_token>

namespace prunescope {

/// Decides what each column is for, from its cells and the user's wishes. Throws InputError or Cancelled.
void assignRoles(Table& table, const Choices& choices, const std::stop_token& stop);

/// Whether the column has numbers that vary, so that a model could train on it.
bool canBeUsed(const Column& column);

/// Finds a column's place by its name, which may be typed in another letter case, and with or without the
/// apostrophe that our own files put before a name like a formula.
class ColumnFinder {
public:
    explicit ColumnFinder(const Table& table);
    std::optional<Index> find(const QString& name) const;

private:
    static QString folded(const QString& name);

    QHash<QString, Index> exact_;
    QHash<QString, Index> folded_;
};

/// Their places, as ColumnFinder has them. Throws InputError.
std::set<Index> columnsNamed(const Table& table, const QStringList& names);

} // namespace prunescope
