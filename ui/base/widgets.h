#pragma once

#include "ui/base/theme.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QContextMenuEvent>
#include <QCoreApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>
#include <QToolTip>

namespace prunescope::ui {

/// Gives a widget one of the looks that the theme's style sheet defines.
template <typename Widget>
Widget* withRole(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    return widget;
}

template <typename Widget>
Widget* named(Widget* widget, const char* name) {
    widget->setObjectName(name);
    return widget;
}

/// Puts it in a group that a lesson or the presenter may hide. Nothing else may then set its visibility.
template <typename Widget>
Widget* asControl(Widget* widget, const QString& group) {
    widget->setProperty("control", group);
    return widget;
}

/// For a button in a plot's card: it shows only while the pointer is on the card, or while it is on, has the
/// focus or is pointed at by a lesson.
inline QPushButton* asShy(QPushButton* button) {
    button->setProperty("shy", true);
    return button;
}

/// A widget that is nothing but this layout.
inline QWidget* holding(QLayout* layout) {
    auto* holder = new QWidget;
    layout->setContentsMargins({});
    holder->setLayout(layout);
    return holder;
}

/// The topic is a link into the manual.
template <typename Widget>
Widget* withHelp(Widget* widget, const char* topic) {
    widget->setProperty("help", topic);
    return widget;
}

/// Whether it has been taken out of its place, to fill the window.
inline bool isEnlarged(const QWidget* widget) {
    return widget->parentWidget() != nullptr && widget->parentWidget()->property("role") == "spotlight";
}

inline void setVisibleAtHome(QWidget* widget, bool visible) {
    widget->setVisible(visible || isEnlarged(widget));
}

/// A label that shows its text as it is, so that a user's text never becomes markup.
inline QLabel* makeLabel(const QString& text, const char* role = "") {
    auto* label = withRole(new QLabel(text), role);
    label->setTextFormat(Qt::PlainText);
    return label;
}

inline QLabel* makeParagraph(const QString& text, const char* role = "quiet") {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long word may not widen the window
    return label;
}

/// Tooltips are always read as HTML if they look like it.
inline QString asToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// A single ampersand would mark a key, and a tab would start one.
inline QString asMenuText(const QString& text) {
    return text.simplified().replace('&', "&&");
}

/// A message names a flag in brackets where the window has a control.
inline QString withoutFlags(QString message) {
    static const QRegularExpression flag(R"( \(--[a-z-]+\))");
    return message.remove(flag);
}

/// Beside the pointer, with its line breaks and no others. No text hides it.
inline void showToolTip(const QString& text, QWidget* owner) {
    QToolTip::showText(QCursor::pos(),
                       text.isEmpty() ? "" : "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>",
                       owner);
}

inline QPushButton* makeButton(const QString& text, const char* name, const QString& help,
                               const char* role = "") {
    auto* button = withRole(new QPushButton(text), role);
    button->setObjectName(name);
    button->setToolTip(asToolTip(help));
    return button;
}

/// Opens the menu that a right-click on its panel does.
inline QPushButton* makePanelMenu() {
    QPushButton* button = makeButton("⋯", "panelMenu", "More, and help", "tab");
    button->setAccessibleName("Panel menu");
    QObject::connect(button, &QPushButton::clicked, button, [button] {
        const QPoint place = button->rect().center();
        QCoreApplication::postEvent(
            button, new QContextMenuEvent(QContextMenuEvent::Mouse, place, button->mapToGlobal(place)));
    });
    return button;
}

/// A card's title, and its menu.
inline QHBoxLayout* makeHeading(const QString& title, QWidget* control = nullptr) {
    auto* heading = new QHBoxLayout;
    heading->setSpacing(2);
    heading->addWidget(named(makeLabel(title, "title"), "cardTitle"), 1);
    if (control) {
        auto* place = new QHBoxLayout;
        place->addWidget(control);
        heading->addWidget(asControl(holding(place), "options"));
    }
    heading->addWidget(makePanelMenu());
    return heading;
}

/// Without sending the focus on to the next widget, as Qt would.
inline void setEnabledInPlace(QWidget* widget, bool enabled) {
    if (!enabled) {
        widget->clearFocus();
    }
    widget->setEnabled(enabled);
}

/// Plain rows, of which one can be picked.
inline void styleAsList(QTableView& view, const QString& spokenName) {
    withRole(&view, "inset");
    view.setAccessibleName(spokenName);
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setSelectionMode(QAbstractItemView::SingleSelection);
    view.setEditTriggers(QAbstractItemView::NoEditTriggers);
    view.setTabKeyNavigation(false);
    view.setAlternatingRowColors(true);
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.verticalHeader()->hide();
    followAppearance(&view, [&view] { view.verticalHeader()->setDefaultSectionSize(zoomed(23)); });
    view.horizontalHeader()->setHighlightSections(false);
}

struct Tab {
    QString text;
    const char* name;
    QString help;
};

/// Adds buttons of which one is always on, at first the first. Their ids count from 0.
inline QButtonGroup* addTabs(QBoxLayout& row, std::initializer_list<Tab> tabs, const char* role = "tab") {
    auto* group = new QButtonGroup(&row);
    for (const auto& [text, name, help] : tabs) {
        QPushButton* button = makeButton(text, name, help, role);
        button->setCheckable(true);
        button->setChecked(group->buttons().empty());
        group->addButton(button, static_cast<int>(group->buttons().size()));
        row.addWidget(button);
    }
    return group;
}

} // namespace prunescope::ui
