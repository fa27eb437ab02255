#pragma once

#include "ui/workspace/workspace.h"

#include <QFrame>

class QSortFilterProxyModel;
class QStandardItemModel;
class QTableView;

namespace prunescope::ui {

/// A sortable row for each hidden unit.
class UnitsTable : public QFrame {
public:
    explicit UnitsTable(Workspace& workspace);

private:
    void showEvent(QShowEvent* event) override;
    void refresh();

    Workspace& workspace_;
    QStandardItemModel* model_; ///< row n is unit n
    QSortFilterProxyModel* sorted_;
    QTableView* view_;
    bool isRefreshing_ = false;
};

} // namespace prunescope::ui
