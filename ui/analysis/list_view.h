#pragma once

#include <QTableView>

#include <functional>

namespace prunescope::ui {

/// A read-only table whose cells are made when they come into view.
class ListView : public QTableView {
    Q_OBJECT

public:
    struct Heading {
        QString name;
        QString help;
        int width = 0; ///< 0 takes what room is left
    };

    ListView(const char* name, const QString& spokenName, const std::vector<Heading>& headings,
             std::function<QStringList(int row)> cellsOf);

    /// Call whenever the cells may have changed.
    void show(int rows, std::optional<int> pickedRow = {});

signals:
    /// By the user.
    void picked(int row);

private:
    /// Out of sight it is not kept up to date, so it may not ask for cells.
    void hideEvent(QHideEvent* event) override;

    class Model;
    Model* model_;
    bool isShowing_ = false;
};

} // namespace prunescope::ui
