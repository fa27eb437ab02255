#pragma once

#include "ui/workspace/importer.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace prunescope::ui {

/// The reader's notes and the extreme cells, with what can be done about codes and near-copies.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Importer& importer);

signals:
    void cellPicked(int row, int column);

private:
    void refresh();
    bool isUnwantedCopy(const Column& column) const;

    Importer& importer_;
    QPlainTextEdit* notes_;
    QPushButton* setAside_;
    QCheckBox* keepCodes_;
    QLabel* extremesTitle_;
    QListWidget* extremes_;
};

} // namespace prunescope::ui
