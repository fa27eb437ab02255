#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace prunescope::ui {

// Each opens a dialog in the last folder that was used, returns at once, and calls `use` if a path is chosen.
using PathUse = std::function<void(const QString& path)>;

inline constexpr auto tableSuffixes = "csv tsv txt dat xlsx xlsm mat npy";

/// `kinds` is such as "Lessons". The suffixes have spaces between them, and match in any letter case.
void askForFile(QWidget* parent, const QString& title, const QString& kinds, const QString& suffixes,
                const PathUse& use);

/// The name's suffix is the kind of file, and is added to a name that lacks it. Replacing a file is
/// confirmed.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const PathUse& use);

/// Asks whether to replace the file, which `why` is about, or to choose another name. The user may also
/// cancel.
void askToReplace(QWidget* parent, const QString& why, const std::function<void()>& replace,
                  const std::function<void()>& rename);

void askForNewFolder(QWidget* parent, const QString& name, const PathUse& use);

} // namespace prunescope::ui
