#pragma once

#include <QLabel>
#include <QPushButton>

namespace prunescope::ui {

/// Gives a widget one of the looks that the theme's style sheet defines.
template <typename Widget>
Widget* withRole(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    return widget;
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

inline QPushButton* makeButton(const QString& text, const char* name, const QString& help,
                               const char* role = "") {
    auto* button = withRole(new QPushButton(text), role);
    button->setObjectName(name);
    button->setToolTip(asToolTip(help));
    return button;
}

} // namespace prunescope::ui
