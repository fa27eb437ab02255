#pragma once

#include <QStringList>

#include <optional>

namespace prunescope {

/// What the user says about a file. Whatever is left unset is worked out from the file.
struct ReadOptions {
    std::optional<char> separator{}; ///< a space means any run of spaces
    std::optional<char> decimal{};
    QString encoding{};
    std::optional<int> headerLine{}; ///< from 1; 0 means that there is no header
    bool transpose = false;
    QStringList missing{}; ///< further spellings of a missing value
    QStringList columns{}; ///< train on exactly these
    QStringList ignore{};
};

} // namespace prunescope
