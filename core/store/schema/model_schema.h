#pragma once

#include "core/model/settings.h"
#include "core/model/trainer.h"
#include "core/store/fields.h"

namespace prunescope {

/// Raise it whenever an optimiser's saved fields change their meaning. Saved runs then go on from their
/// models.
inline constexpr int optimiserRevision = 2;

enum class Rounding {
    None,
    Slight, ///< for a finished model whose rows' sources would outweigh the table
    Coarse  ///< for a moment: too little to see, and stored as its change from the last such
};

inline auto namesOf(Rounding /*any*/) {
    return std::to_array<Named<Rounding>>(
        {{Rounding::None, "none"}, {Rounding::Slight, "slight"}, {Rounding::Coarse, "coarse"}});
}

/// What a saved run holds of one method. It serves one run's models, in the order in which they are stored.
class ModelSchema {
public:
    ModelSchema() = default;
    virtual ~ModelSchema() = default;
    ModelSchema(const ModelSchema&) = delete;
    ModelSchema& operator=(const ModelSchema&) = delete;

    /// Every later release must be able to read these fields.
    virtual void writeModel(Fields& fields, const Snapshot& model, Rounding rounding) = 0;
    /// A checkpoint holds all the rows that it was trained on, and any other model the dataset's shown ones.
    virtual std::shared_ptr<const Snapshot> readModel(Fields& fields, bool isCheckpoint) = 0;

    /// What a trainer remembers besides its model. If reading throws, the trainer is as it was.
    virtual void describeOptimiser(Fields& fields, Trainer& trainer) const = 0;

protected:
    /// Calls list(fields, state), in such a way that reading changes the state wholly or not at all.
    template <typename State>
    static void describeWhole(Fields& fields, State& state, void (*list)(Fields&, State&)) {
        if (!fields.isReading()) {
            list(fields, state);
            return;
        }
        State read = state;
        list(fields, read);
        state = std::move(read);
    }
};

std::unique_ptr<ModelSchema> nfaSchema(std::shared_ptr<const Dataset> data);
std::unique_ptr<ModelSchema> lococodeSchema(std::shared_ptr<const Dataset> data);

inline std::unique_ptr<ModelSchema> schemaOf(Method method, std::shared_ptr<const Dataset> data) {
    constexpr std::array makers{nfaSchema, lococodeSchema}; // in the order of Method
    return makers.at(static_cast<std::size_t>(method))(std::move(data));
}

} // namespace prunescope
