#pragma once

namespace prunescope {

struct Estimate {
    double value = 0;
    double error = 0; ///< one standard error
};

} // namespace prunescope
