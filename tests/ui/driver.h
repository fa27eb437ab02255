#pragma once

#include "ui/charts/plot.h"
#include "ui/import/import_dialog.h"
#include "ui/main_window.h"
#include "ui/panels/plot_panel.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>

#include <stdexcept>

namespace prunescope::testing {

/// The real window, and a user's hands and eyes.
struct Driver {
    using State = ui::Workspace::State;

    ui::Workspace workspace;
    ui::MainWindow window{workspace};

    explicit Driver(QSize size = {1280, 720}) {
        window.resize(size);
        window.show();
        waitUntil([this] { return workspace.frame() != nullptr; });
    }

    /// The limit only turns a hang into a failure.
    static void waitUntil(const std::function<bool()>& condition) {
        if (!QTest::qWaitFor(condition, 200'000)) {
            throw std::runtime_error("the window never got there");
        }
    }

    template <typename Widget>
    Widget& find(const QString& name = {}) const {
        auto* widget = window.findChild<Widget*>(name);
        if (!widget) {
            throw std::runtime_error("no widget called " + name.toStdString());
        }
        return *widget;
    }

    /// Widgets that come and go are laid out by posted events.
    static void settle() {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents();
    }

    void click(const QString& name) const {
        auto& button = find<QPushButton>(name);
        if (!button.isVisible()) {
            throw std::runtime_error(name.toStdString() + " cannot be seen");
        }
        QTest::mouseClick(&button, Qt::LeftButton);
    }

    void choose(const QString& menu, const QString& entry) const {
        emit find<QPushButton>(menu).menu()->aboutToShow();
        const auto actions = find<QPushButton>(menu).menu()->actions();
        const auto textOf = [](const QAction* action) { return action->text().section('\t', 0, 0); };
        (*std::ranges::find(actions, entry.section('\t', 0, 0), textOf))->trigger();
    }

    void chooseInDialog(const QString& path, QDialogButtonBox::StandardButton button) const {
        auto& dialog = *window.findChildren<QFileDialog*>().back();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(button), Qt::LeftButton);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        settle();
    }

    void openExample(const QString& title) const {
        choose("examples", title);
        waitForTable(title);
    }

    QString legend(const QString& panel) const {
        return find<QWidget>(panel).findChild<QLabel*>("legend")->text();
    }
    /// Empty when the label cannot be seen.
    QString text(const QString& label) const {
        return find<QLabel>(label).isVisible() ? find<QLabel>(label).text() : QString();
    }
    ui::Plot& plot(const QString& panel) const { return find<ui::PlotPanel>(panel).plot(); }

    void clickPlot(const QString& panel, QPointF value) const {
        QTest::mouseClick(plot(panel).viewport(), Qt::LeftButton, {}, plot(panel).toPixel(value).toPoint());
        settle();
    }

    /// Its bar.
    void clickUnit(Index unit) const { clickPlot("varianceBars", {1e-3, -static_cast<double>(unit + 1)}); }

    /// The panel's layers of one kind that have this colour.
    template <typename Kind>
    std::vector<Kind> layers(const QString& panel, QColor Kind::* member, const QColor& colour) const {
        std::vector<Kind> found;
        for (const ui::Layer& layer : plot(panel).figure().layers) {
            if (const auto* each = std::get_if<Kind>(&layer); each && each->*member == colour) {
                found.push_back(*each);
            }
        }
        return found;
    }

    int iteration() const { return workspace.frame() ? workspace.frame()->record.iteration : -1; }

    void waitForIteration(int least) const {
        waitUntil([&] { return iteration() >= least; });
    }

    void waitForTable(const QString& name) const {
        waitUntil([&] { return workspace.table().name == name && workspace.frame() != nullptr; });
    }

    /// Until the import preview has a table, or has failed to get one.
    void waitForPreview() const {
        waitUntil([this] {
            return window.findChild<ui::ImportDialog*>() != nullptr &&
                   !find<ui::ImportDialog>().importer().isBusy();
        });
        settle();
    }

    void acceptPreview() const {
        waitForPreview();
        click("acceptImport");
        waitUntil([this] {
            return window.findChild<ui::ImportDialog*>() == nullptr && workspace.frame() != nullptr;
        });
    }

    void openFile(const QString& path) {
        window.files().open(path);
        acceptPreview();
    }

    void waitForChores() {
        waitUntil([this] { return workspace.chores().doing().isEmpty() && workspace.frame() != nullptr; });
        settle();
    }

    void waitForEnd() const {
        waitUntil([this] { return workspace.state() == State::Finished; });
    }

    void waitForReview() const {
        waitUntil([this] { return workspace.branch().review() != nullptr; });
        settle();
    }

    void trainAtFullSpeed() const {
        click("paceFull");
        click("train");
        waitForEnd();
    }
};

} // namespace prunescope::testing
