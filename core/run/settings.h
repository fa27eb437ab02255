#pragma once

#include "core/model/settings.h"
#include "core/table/table.h"

#include <QJsonValue>

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace prunescope {

/// A setting, declared once. The window's form, the flags and summary.json all follow from it.
struct SettingSpec {
    struct Number {
        int Settings::* member;
        int lowest;
        int highest;
    };
    struct Real {
        double Settings::* member;
        double highest;
    };
    using Switch = bool Settings::*;
    struct Choice {
        int (*get)(const Settings&);
        void (*set)(Settings&, int);
        std::span<const std::string_view> names; ///< in the order of the values
    };

    std::string_view flag;
    std::string_view label;
    std::string_view help;
    std::variant<Number, Real, Switch, Choice> field;
    bool advanced = false;
    std::optional<Method> only{};

    bool appliesTo(Method method) const { return only.value_or(method) == method; }
    /// Whether its value is in range.
    bool allows(const Settings& settings) const;
    /// From a number, a choice's name, "on" or "off". Throws InputError.
    void parse(const QString& text, Settings& settings) const;
    /// "N", "X" or "one|other"
    QString hint() const;
    void copy(const Settings& from, Settings& to) const;
    /// A number, a boolean or a choice's name.
    QJsonValue valueIn(const Settings& settings) const;
};

std::span<const SettingSpec> settingSpecs();

/// Fills in the automatic settings, and turns off what the method cannot do. Throws InputError if no model
/// can be trained on the table.
Settings resolve(Settings settings, const Table& table);

} // namespace prunescope
