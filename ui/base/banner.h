#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;

namespace prunescope::ui {

/// A message above the results. It is no dialog: the run behind it goes on, and stays in view.
class Banner : public QFrame {
public:
    /// The message's label takes the name. It starts hidden.
    Banner(const char* name, const char* role);

    /// A button that also hides the banner.
    void offer(const QString& text, const char* name, const QString& help,
               const std::function<void()>& action = {});

    /// After the message, and before any buttons that are offered later.
    void add(QWidget* widget);

    /// No text hides it.
    void say(const QString& text);

private:
    QHBoxLayout* row_;
    QLabel* message_;
};

} // namespace prunescope::ui
