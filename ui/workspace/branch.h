#pragma once

#include "core/history/fork.h"
#include "core/inspect/study.h"
#include "core/run/settings.h"
#include "core/store/run_file.h"
#include "ui/workspace/pace.h"
#include "ui/workspace/review.h"

namespace prunescope::ui {

class Worker;

/// The window's side of one run, the original or a try: what its worker has sent, and the moment on show.
class Branch {
public:
    enum class State { Ready, Training, Paused, Finished };

    /// What a visit to the mailbox brought.
    struct News {
        bool hasFrame = false;
        std::shared_ptr<const Review> review{};

        QString failure{};
    };

    Branch(const std::shared_ptr<const Table>& table, const Settings& settings, Pace pace);
    /// Try `number`, which leaves `parent` at the moment on show. Throws InputError if it cannot.
    Branch(const std::shared_ptr<const Table>& table, const Branch& parent, const Edit& edit, int number,
           Pace pace);
    /// A saved run, paused where it stood. The name is for a try.
    Branch(Run run, const QString& name, Pace pace, std::optional<int> rewoundTo);
    ~Branch();
    Branch(const Branch&) = delete;
    Branch& operator=(const Branch&) = delete;

    void play();
    void pause();
    void step();
    void stop();
    void separate();

    void setPace(Pace pace);
    News collectMail();

    /// Shows the latest kept moment that is no later, or goes live at the end.
    void rewind(int iteration);
    void goLive();
    void setReplaying(bool replaying);
    /// Moves a replay on by this much time at this pace.
    void replayFor(std::chrono::duration<double> time, Pace pace);

    const QString& name() const { return name_; }
    /// What has come of a try; empty for the original run.
    QString report() const;
    const Settings& settings() const { return settings_; }
    State state() const { return state_; }
    bool hasEnded() const { return state_ == State::Finished && newest_ && newest_->stop; }
    bool isAtRest() const { return hasEnded() || (state_ == State::Paused && newest_); }
    /// It stays good when the branch has gone.
    RunAccess access() const;

    /// How far a run has come.
    struct Extent {
        Index run = 0;    ///< which no other branch has had
        Index stages = 0; ///< the attempts and controls that have finished
        int iteration = 0;
        bool operator==(const Extent&) const = default;
    };
    const Extent& extent() const { return extent_; }
    bool canSeparate() const;
    bool isLive() const { return !rewound_; }
    bool isReplaying() const { return replayAt_.has_value(); }

    /// These two are null until the run has found its start.
    const Frame* newest() const { return newest_.get(); }
    const Frame* frame() const { return rewound_ ? rewound_.get() : newest_.get(); }
    /// It ends at the newest frame.
    const History& history() const { return history_; }
    /// It ends at the frame on show.
    Past past() const { return frame() ? history_.upTo(frame()->record.iteration) : Past(); }
    const Archive& archive() const { return archive_; }

    /// Only once there is a frame.
    const Yardstick& yardstick() const { return *yardstick_; }
    /// Null unless the frame on show is the run's last, and has been reviewed.
    const Review* review() const { return isLive() ? review_.get() : nullptr; }

    /// These are of the frame on show.
    const Frame& fullestFrame() const { return review() ? review()->everyRow : *frame(); }
    UnitStudy study(Index unit) const;
    std::vector<Price> prices() const;

private:
    static Index nextNumber();
    void noteExtent(const Frame& newest);
    void show(int iteration);
    std::shared_ptr<const Frame> frameOf(const Moment& moment) const;

    QString name_ = "Original run";
    std::optional<Edit> edit_;
    int forkIteration_ = 0;
    Settings settings_;
    State state_ = State::Ready;
    Extent extent_{nextNumber()};
    std::optional<int> savedMoment_; ///< to show once the first frame has come

    History history_;
    Archive archive_;
    std::shared_ptr<const Frame> newest_;
    std::shared_ptr<const Yardstick> yardstick_;
    std::shared_ptr<const Review> review_; ///< of the newest frame
    std::shared_ptr<const Frame> rewound_;
    std::optional<int> replayAt_;
    std::chrono::duration<double> replayOwed_{};

    std::shared_ptr<Worker> worker_;
};

} // namespace prunescope::ui
