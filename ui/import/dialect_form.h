#pragma once

#include "ui/workspace/importer.h"

#include <QWidget>

class QHBoxLayout;

namespace prunescope::ui {

/// A field for each guess about how the file is written. Those that do not apply to its format are hidden.
class DialectForm : public QWidget {
public:
    explicit DialectForm(Importer& importer);

private:
    template <typename Value>
    struct Entry {
        QString text;
        Value value;
    };

    /// Its first entry leaves the member unset, and names what was guessed.
    template <typename Value>
    void addChoice(const QString& label, const char* name, Value Dialect::* member,
                   const std::vector<Format>& formats,
                   const std::function<std::vector<Entry<Value>>()>& entries);
    QWidget* addField(const QString& label, QWidget* field);

    Importer& importer_;
    QHBoxLayout* row_;
};

} // namespace prunescope::ui
