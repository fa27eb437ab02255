#pragma once

#include <QString>

#include <stdexcept>

namespace prunescope {

/// A fault in what the user gave us. Its text names the cause and the place, and is shown as it is.
class InputError : public std::runtime_error {
public:
    explicit InputError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

} // namespace prunescope
