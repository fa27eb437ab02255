#include "core/methods/lococode/trainer.h"
#include "core/methods/nfa/trainer.h"
#include "core/model/method.h"

namespace prunescope {

const MethodSpec& specOf(Method method) {
    static constexpr std::array specs{&nfaSpec, &lococodeSpec}; // in the order of Method
    return *specs.at(static_cast<std::size_t>(method));
}

} // namespace prunescope
