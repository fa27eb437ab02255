#include "ui/dialogs/columns_dialog.h"

#include "core/base/text.h"
#include "core/table/column_roles.h"
#include "ui/widgets.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace prunescope::ui {
namespace {

QTreeWidget* listColumns(const Table& table) {
    constexpr std::array roles{"Used", "Label", "Ignored"};
    auto* list = new QTreeWidget;
    list->setAccessibleName("Columns");
    list->setHeaderLabels({"Column", "Role", "Missing", "Why"});
    list->setRootIsDecorated(false);
    list->setAlternatingRowColors(true);
    for (const Column& column : table.columns) {
        auto* item =
            new QTreeWidgetItem(list, {column.name, roles.at(static_cast<std::size_t>(column.role)),
                                       fixedText(static_cast<double>(column.missingCount())), column.reason});
        item->setToolTip(0, asToolTip(column.name));
        if (column.role == Role::Used || canBeUsed(column)) {
            item->setCheckState(0, column.role == Role::Used ? Qt::Checked : Qt::Unchecked);
        }
    }
    list->header()->resizeSection(0, 210);
    list->header()->resizeSection(1, 70);
    list->header()->resizeSection(2, 70);
    return list;
}

QStringList tickedNames(const QTreeWidget& list) {
    QStringList names;
    for (int i = 0; i < list.topLevelItemCount(); ++i) {
        if (list.topLevelItem(i)->checkState(0) == Qt::Checked) {
            names << list.topLevelItem(i)->text(0);
        }
    }
    return names;
}

} // namespace

ColumnsDialog::ColumnsDialog(Workspace& workspace, QWidget* parent) : QDialog(parent) {
    const Table& table = workspace.table();
    setWindowTitle("Columns");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(760, 480);
    auto* column = new QVBoxLayout(this);
    column->addWidget(makeParagraph(
        "The model trains on the ticked columns, of which it needs at least two. Labels are kept for "
        "colouring the map. A change starts the run over.",
        ""));
    QTreeWidget* list = listColumns(table);
    column->addWidget(list, 4);
    if (!table.notes.empty()) {
        auto* notes = new QPlainTextEdit(table.notes.join('\n'));
        notes->setAccessibleName("Notes");
        notes->setReadOnly(true);
        column->addWidget(notes, 1);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    column->addWidget(buttons);

    connect(list, &QTreeWidget::itemChanged, this, [list, buttons] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(tickedNames(*list).size() >= 2);
    });
    connect(buttons, &QDialogButtonBox::accepted, this,
            [this, &workspace, list, before = tickedNames(*list)] {
                if (const QStringList names = tickedNames(*list); names != before) {
                    workspace.useColumns(names);
                }
                accept();
            });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&workspace, &Workspace::tableChanged, this, &QDialog::reject);
}

} // namespace prunescope::ui
