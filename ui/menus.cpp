#include "ui/menus.h"

#include "ui/base/widgets.h"
#include "ui/control_bar.h"
#include "ui/help/gallery.h"
#include "ui/help/help_window.h"
#include "ui/help/model_card.h"
#include "ui/main_window.h"
#include "ui/output/file_dialogs.h"

#include <QMenu>

namespace prunescope::ui {

Menus::Menus(MainWindow& window, const ControlBar& bar) : QObject(&window), window_(window) {
    fillExamples(bar.examplesMenu());
    fillLearn(bar.learnMenu());
    connect(&bar.viewMenu(), &QMenu::aboutToShow, this, [this, &menu = bar.viewMenu()] { fillView(menu); });
}

void Menus::fillExamples(QMenu& menu) {
    menu.addAction("Gallery, and make your own…", this,
                   [this] { (new Gallery(window_.workspace(), &window_))->open(); });
    menu.addSeparator();
    for (const Example& example : examples()) {
        menu.addAction(example.title, this, [this, &example] { window_.workspace().open(example.made()); });
    }
}

void Menus::fillView(QMenu& menu) {
    menu.clear();
    Director& director = window_.director();
    const auto add = [&](const QString& text, bool isChosen, const std::function<void()>& action) {
        QAction* entry = menu.addAction(text, this, action);
        entry->setCheckable(true);
        entry->setChecked(isChosen);
    };
    add("Presenter mode\tF11", director.isPresenting(), [this] { window_.presenter().toggle(); });
    add("Equations", window_.modelCard().isVisible(), [this] {
        window_.modelCard().isVisible() ? window_.modelCard().hide() : window_.modelCard().open();
    });
    menu.addSeparator();
    for (Exportable* plot : director.plots()) {
        if (plot->isVisible()) {
            const bool isLarge = plot == director.enlarged();
            add("Enlarge: " + asMenuText(plot->title().left(60)), isLarge,
                [&director, plot, isLarge] { director.enlarge(isLarge ? nullptr : plot); });
        }
    }
    menu.addSeparator();
    for (const auto& [text, name] :
         {std::pair{"Light or dark, like the desktop", "system"}, {"Light", "light"}, {"Dark", "dark"}}) {
        add(text, SchemeChoice::chosen() == name, [this, chosen = name] { window_.scheme().choose(chosen); });
    }
}

void Menus::fillLearn(QMenu& menu) {
    for (int number = 1; const QString& path : builtInLessons()) {
        menu.addAction(QString("%1. ").arg(number++) + Lesson::read(path).title, this,
                       [this, path] { window_.player().start(path); });
    }
    menu.addAction("A lesson of your own…", this, [this] {
        askForFile(&window_, "Open a lesson", "Lessons", "lesson",
                   [this](const QString& path) { window_.player().start(path); });
    });
    menu.addSeparator();
    for (const auto& [text, topic] :
         {std::pair{"Manual\tF1", "window.md"}, {"Glossary", "glossary.md"}, {"Shortcuts", "shortcuts.md"}}) {
        menu.addAction(text, this, [this, page = topic] { HelpWindow::open(page, window_); });
    }
}

void Menus::popUpFor(QWidget* widget, QPoint place) {
    auto* menu = named(new QMenu(&window_), "panelActions");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QWidget* panel = widget;
    while (panel != nullptr && qobject_cast<Exportable*>(panel) == nullptr) {
        panel = panel->parentWidget();
    }
    if (auto* plot = qobject_cast<Exportable*>(panel)) {
        menu->addAction(isEnlarged(plot) ? "Put back\tEsc" : "Enlarge", this,
                        [this, plot] { window_.director().enlarge(isEnlarged(plot) ? nullptr : plot); });
        menu->addAction("Save or copy…", this, [this, plot] { window_.files().saveFigure(*plot); });
    }
    menu->addAction("Help on this\tF1", this,
                    [this, topic = HelpWindow::topicOf(widget)] { HelpWindow::open(topic, window_); });
    menu->popup(place);
}

} // namespace prunescope::ui
