#include "ui/lessons/facts.h"

#include "core/analyse/recovery.h"
#include "core/analyse/verdict.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/components.h"

#include <QRegularExpression>

namespace prunescope::ui {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

enum class Wording { Count, Cost, Share, Size };

struct Measure {
    Wording wording;
    std::function<double(const Workspace&, const Frame&)> of;
};

template <typename Of>
auto ofRecord(Of of) {
    return [of](const Workspace&, const Frame& frame) {
        return static_cast<double>(std::invoke(of, frame.record));
    };
}

auto ofReview(const auto& of) {
    return [of](const Workspace& workspace, const Frame&) {
        const Review* review = workspace.branch().review();
        return review ? static_cast<double>(of(*review)) : none;
    };
}

auto ofHoldout(auto HoldoutScore::* member) {
    return ofReview([member](const Review& review) {
        return review.summary.holdout ? static_cast<double>(*review.summary.holdout.*member) : none;
    });
}

auto ofUnit(const auto& of) {
    return [of](const Workspace& workspace, const Frame&) {
        return workspace.study() ? static_cast<double>(of(*workspace.study())) : none;
    };
}

auto ofComponents(double Components::* member) {
    return [member](const Workspace&, const Frame& frame) {
        return componentsOf(frame.model->wiring(), frame.record).*member;
    };
}

double meanSnr(const std::vector<Recovery>& all) {
    return std::transform_reduce(all.begin(), all.end(), 0.0, std::plus(), std::mem_fn(&Recovery::snr)) /
           static_cast<double>(all.size());
}

double wentOffAt(const Workspace& workspace, const Frame& /*frame*/) {
    const auto unit = workspace.selection().unit;
    const auto off = unit ? workspace.branch().history().all().wentOff(*unit) : std::nullopt;
    return off ? off->iteration : none;
}

double gapsIn(const Workspace& workspace, const Frame& /*frame*/) {
    const auto used = workspace.table().withRole(Role::Used);
    return std::transform_reduce(used.begin(), used.end(), 0.0, std::plus(),
                                 std::mem_fn(&Column::missingCount));
}

double agreementOf(const Workspace& workspace, const Frame& frame) {
    const auto labels = workspace.table().withRole(Role::Label);
    return labels.empty() ? none : labelAgreement(*labels.front(), frame);
}

const QMap<QString, Measure>& measures() {
    using enum Wording;
    using W = const Workspace&;
    using F = const Frame&;
    static const QMap<QString, Measure> all{
        {"rows", {Count, [](W workspace, F) { return static_cast<double>(workspace.table().rows); }}},
        {"columns", {Count, [](W, F frame) { return static_cast<double>(frame.noise.size()); }}},
        {"gaps", {Count, gapsIn}},
        {"iteration", {Count, ofRecord(&Record::iteration)}},
        {"warm", {Count, ofRecord([](const Record& now) { return now.stage > Stage::Grace; })}},
        {"ended",
         {Count,
          [](W workspace, F) {
              return workspace.branch().hasEnded() && workspace.branch().review() != nullptr ? 1.0 : 0.0;
          }}},
        {"offered", {Count, ofRecord(&Record::units)}},
        {"units", {Count, ofRecord(&Record::unitsInUse)}},
        {"units_off", {Count, ofRecord([](const Record& now) { return now.units() - now.unitsInUse(); })}},
        {"sources_offered", {Count, ofRecord([](const Record& now) { return now.sourceInUse.size(); })}},
        {"sources", {Count, ofRecord(&Record::sourcesInUse)}},
        {"cost", {Cost, ofRecord(&Record::cost)}},
        {"misfit", {Cost, ofRecord([](const Record& now) { return now.costParts[0]; })}},
        {"price", {Cost, ofRecord([](const Record& now) { return now.cost - now.costParts[0]; })}},
        {"noise", {Size, [](W, F frame) { return std::sqrt(frame.unexplained); }}},
        {"reach", {Size, ofComponents(&Components::meanReach)}},
        {"overlap", {Size, ofComponents(&Components::meanOverlap)}},
        {"agreement", {Share, agreementOf}},
        {"snr", {Size, [](W workspace, F frame) { return meanSnr(recoveriesOf(workspace.table(), frame)); }}},
        {"ica_snr",
         {Size, [](W workspace,
                   F frame) { return meanSnr(linearRecoveriesOf(frame, workspace.branch().yardstick())); }}},
        {"explained", {Share, ofReview([](const Review& review) { return review.fit.overall.model; })}},
        {"pca_explained", {Share, ofReview([](const Review& review) { return review.fit.overall.pca; })}},
        {"hidden_cells", {Count, ofHoldout(&HoldoutScore::cells)}},
        {"holdout_error", {Size, ofHoldout(&HoldoutScore::error)}},
        {"linear_error", {Size, ofHoldout(&HoldoutScore::linearError)}},
        {"cost_change",
         {Cost, [](W, F frame) { return frame.comparison ? frame.comparison->costChange.value : none; }}},
        {"unit", {Count, ofUnit([](const UnitStudy& study) { return study.unit + 1; })}},
        {"unit_on", {Count, ofUnit([](const UnitStudy& study) { return !study.loss; })}},
        {"off_at", {Count, wentOffAt}},
        {"strength", {Size, ofUnit([](const UnitStudy& study) {
                          return study.now.frame->record.unitStrength[study.unit];
                      })}},
        {"paid", {Cost, ofUnit([](const UnitStudy& study) { return study.now.price.paid; })}},
        {"saved", {Cost, ofUnit([](const UnitStudy& study) { return study.now.price.saved; })}},
        {"weight",
         {Size, [](W workspace, F) { return workspace.followedWeight().value_or(Estimate{none}).value; }}},
        {"weight_sd",
         {Size, [](W workspace, F) { return workspace.followedWeight().value_or(Estimate{0, none}).error; }}},
    };
    return all;
}

QString wordsFor(double value, Wording wording, Method method) {
    if (std::isnan(value)) {
        return "–";
    }
    switch (wording) {
    case Wording::Count:
        return fixedText(value);
    case Wording::Cost:
        return costText(value, method);
    case Wording::Share:
        return shareText(value);
    default:
        return significantText(value, 2);
    }
}

} // namespace

Facts::Fact Facts::factCalled(const QString& name) const {
    bool isNumber = false;
    if (const double number = name.toDouble(&isNumber); isNumber || kept_.contains(name)) {
        return kept_.value(name, {number, name});
    }
    const auto measure = measures().find(name);
    if (measure == measures().end()) {
        throw InputError("There is no fact called " + quotedText(name) + '.');
    }
    const Frame* frame = isRehearsing_ ? nullptr : workspace_.frame();
    const double value = frame ? measure->of(workspace_, *frame) : none;
    return {value, wordsFor(value, measure->wording, workspace_.branch().settings().method)};
}

void Facts::keep(const QString& assignment) {
    const QStringList sides = assignment.split('=');
    if (sides.size() != 2 || measures().contains(sides.front().trimmed())) {
        throw InputError("Keep a fact under a new name, as in “before = units”.");
    }
    kept_[sides.front().trimmed()] = factCalled(sides.back().trimmed());
}

void Facts::keepCount(const QString& name, double count) {
    kept_[name] = {count, fixedText(count)};
}

double Facts::valueOf(const QString& expression) const {
    double sum = 0;
    for (const QString& term : expression.split('+')) {
        double product = 1;
        for (const QString& factor : term.split('*')) {
            product *= factCalled(factor.trimmed()).value;
        }
        sum += product;
    }
    return sum;
}

bool Facts::hold(const QString& conditions) const {
    static const QRegularExpression comparison("^([^<=>]+)([<=>]=?)([^<=>]+)$");
    bool all = true;
    for (const QString& condition : conditions.split(" and ")) { // every one, so that a rehearsal checks them
        const QRegularExpressionMatch match = comparison.match(condition);
        const double difference =
            match.hasMatch() ? valueOf(match.captured(1)) - valueOf(match.captured(3)) : valueOf(condition);
        const QString signs = match.hasMatch() ? match.captured(2) : "<>";
        all = all && ((difference < 0 && signs.contains('<')) || (difference == 0 && signs.contains('=')) ||
                      (difference > 0 && signs.contains('>')));
    }
    return all;
}

QString Facts::filledIn(const QString& text) const {
    static const QRegularExpression blank(R"(\{([^{}]*)\})");
    QString filled = text;
    for (const QRegularExpressionMatch& match : blank.globalMatch(text)) {
        filled.replace(match.captured(), factCalled(match.captured(1).trimmed()).text);
    }
    return filled;
}

} // namespace prunescope::ui
