#include "ui/workspace/kept_run.h"

#include "core/base/output_file.h"

namespace prunescope::ui {

void KeptRun::store(const std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    if (saving_) {
        bytes_ = runFileBytes(*saving_, {stop});
        saving_.reset(); // which lets a replaced run go: it takes far more memory than its bytes
    }
    if (!bytes_.isEmpty()) {
        writeWhole(bytes_, path_);
        bytes_ = {};
    }
}

RunFile KeptRun::read(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (saving_) {
        return readRunBytes(runFileBytes(*saving_, progress.part(0, 0.5)), progress.part(0.5, 1));
    }
    return bytes_.isEmpty() ? readRunFile(path_, progress) : readRunBytes(bytes_, progress);
}

} // namespace prunescope::ui
